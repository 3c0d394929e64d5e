#!/usr/bin/env bash
# Makes the models that every later version must open. Run it once for each released format, and never
# change a released format's files.
# usage: tests/data/freeze_models.sh tests/data/models_N
set -euo pipefail
build=$(cd "$(dirname "$0")/../../build" && pwd)
mkdir -p "$1"
cd "$1"
awk 'BEGIN {
  print "y,price"
  for (day = 0; day < 122; day++) {
    price = 5 + day * 7 % 3
    print (day < 120 ? 20 + int(day / 10) + 4 * (day % 4) - price + day * day % 5 : "") "," price
  }
}' >sales.csv
plugins=$(mktemp -d)
trap 'rm -r "$plugins"' EXIT

# freeze NAME PLUGIN [OPTIONS]. A byte is added to the plugin, so that no build has its hash.
freeze() {
  cat "$build/lib/headbench/$2.so" - <<<"" >"$plugins/$2.so"
  "$build/bin/headbench" forecast --dataset csv:path=sales.csv,value=y,known=price,season=4 --context 8 \
    --horizon 2 --head "$plugins/$2.so${3:+:$3}" --save-model "$1.model" --out /dev/null
}
for head in climatology seasonal-naive ets; do freeze $head $head; done
for head in mse gaussian mdn student-t quantile spline-flow ddpm ddpm-joint; do
  freeze $head $head steps=100,width=4
done
freeze flow-matching flow-matching steps=100,width=4,flow_width=4
freeze whole quantile steps=100,width=4,mode=whole,members=2
freeze gru gaussian steps=100,width=4,encoder=gru

#!/usr/bin/env bash
# Makes the results file that every later version must open. Run it once for each released format,
# and never change a released format's file.
# usage: tests/data/freeze.sh tests/data/format_N.db
set -euo pipefail
headbench=$(dirname "$0")/../../build/bin/headbench
rm -f "$1"
for label in first second; do
  "$headbench" run --db "$1" --label $label --dataset ar:series=100 --head climatology \
    --context 2 --horizon 2 --contexts 10 --samples 5 --truth-samples 10 >/dev/null
done
"$headbench" accept --db "$1" --label first
# It is committed, so it names no folder of the machine that made it.
sqlite3 "$1" "UPDATE cell SET environment = json_remove(environment, '\$.files'); VACUUM"

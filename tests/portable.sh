#!/usr/bin/env bash
# Runs every kind of head on emulated processors that fault on AVX2, and compares their scores with
# this processor's. The emulator does not follow into workers, so the cells run in process.
set -euo pipefail
program=$PWD/build/bin/headbench
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"

run=("$program" run --in-process --threads 1 --dataset double-well:series=200
  --contexts 20 --context 8 --horizon 4 --samples 20 --truth-samples 50)
for head in mse gaussian:encoder=gru mdn:activation=silu student-t spline-flow quantile \
  flow-matching ddpm:levels=5 ddpm-joint:sampler=dpm-solver; do
  [[ $head == *:* ]] && head+=, || head+=:
  run+=(--head "${head}steps=3,width=32")
done

# try PROCESSOR INSTRUCTION_SET
try() {
  qemu-x86_64 -cpu "$1" "${run[@]}" --db "$1.db" >/dev/null
  local found
  found=$(sqlite3 "$1.db" "ATTACH 'native.db' AS native;
    SELECT DISTINCT environment ->> 'instruction_set' FROM cells;
    SELECT count(*), sum(abs(own.value - other.value) < 1e-4)
    FROM results AS own JOIN native.results AS other USING (head, metric, slice, step)
    WHERE metric IN ('crps', 'excess_crps', 'energy', 'variogram') AND slice = 'all' AND step = 0")
  [[ $found =~ ^($2)$'\n40|40'$ ]] || {
    echo "on $1, expected $2 and 40 of 40 scores alike, but found: $found" >&2
    return 1
  }
}

"${run[@]}" --db native.db >/dev/null
try qemu64 'SCALAR|EMU128' &
plainest=$!
try Westmere SSE4
wait "$plainest"
echo "Scores without AVX2 agree with this processor's to 0.0001."

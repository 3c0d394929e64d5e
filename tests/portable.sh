#!/usr/bin/env bash
# usage: portable.sh INSTRUCTION_SET EMULATOR... PROGRAM
# Runs every kind of head under an emulator, where it must choose an instruction set that matches
# the pattern, and compares the scores with those of build/bin/headbench on this processor.
# The emulator does not follow into workers, so the cells run in process.
set -euo pipefail
expected=$1
native=$PWD/build/bin/headbench
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"

run=(run --in-process --threads 1 --dataset double-well:series=200
  --contexts 20 --context 8 --horizon 4 --samples 20 --truth-samples 50)
for head in mse gaussian:encoder=gru mdn:activation=silu student-t spline-flow quantile \
  flow-matching ddpm:levels=5 ddpm-joint:sampler=dpm-solver; do
  [[ $head == *:* ]] && head+=, || head+=:
  run+=(--head "${head}steps=3,width=32")
done

"$native" "${run[@]}" --db native.db >/dev/null
"${@:2}" "${run[@]}" --db emulated.db >/dev/null
found=$(sqlite3 emulated.db "ATTACH 'native.db' AS native;
  SELECT DISTINCT environment ->> 'instruction_set' FROM cells;
  SELECT count(*), sum(abs(own.value - other.value) < 1e-4)
  FROM results AS own JOIN native.results AS other USING (head, metric, slice, step)
  WHERE metric IN ('crps', 'excess_crps', 'energy', 'variogram') AND slice = 'all' AND step = 0")
if [[ ! $found =~ ^($expected)$'\n40|40'$ ]]; then
  echo "Under ${*:2}, expected $expected and 40 of 40 scores alike, but found: $found" >&2
  exit 1
fi
echo "Scores on ${BASH_REMATCH[1]} agree with this processor's to 0.0001."

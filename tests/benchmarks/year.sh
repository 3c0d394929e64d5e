#!/usr/bin/env bash
# Times the commands on 365 copies of a night of 100 cells. Needs sqlite3, and gigabytes in FOLDER.
# usage: tests/benchmarks/year.sh FOLDER
set -euo pipefail
PATH=$(realpath "$(dirname "$0")/../../build/bin"):$PATH
mkdir -p "$1"
cd "$1"
if [[ ! -f results.db ]]; then
  headbench run nightly --seeds 4 --horizon 16 --contexts 100 --label last --db last.db >/dev/null 2>&1
  # Scores by step take most of the time to copy, and no command reads those of earlier nights.
  cp last.db night.db
  sqlite3 night.db 'DELETE FROM score WHERE step > 0; VACUUM'
  for night in $(seq -w 364); do
    sqlite3 night.db "UPDATE night SET label = '$night', started = '0$night';
      UPDATE planned SET label = '$night'; UPDATE cell SET label = '$night', finished = '0$night'"
    headbench merge results.db night.db 2>/dev/null
  done
  headbench merge results.db last.db
fi
du -h results.db
for command in report check 'history ddpm' 'report --format html'; do
  TIMEFORMAT="$command: %R s, of which %U user and %S system"
  # shellcheck disable=SC2086 # the command's words
  time headbench $command >/dev/null
done

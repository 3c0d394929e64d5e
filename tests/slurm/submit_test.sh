#!/usr/bin/env bash
# Tests `headbench submit` on the cluster that cluster.sh starts. It waits for events, not for times.
set -euo pipefail
here=$(realpath "$(dirname "$0")")
PATH=$here/../../build/bin:$PATH
work=$(mktemp -d -t "it's 100%j.XXXXXX")
trap 'rm -rf "$work"' EXIT
trap 'echo "Failed at line $LINENO." >&2; tail -n 20 "$work"/*.shards/*/*.log >&2' ERR
cd "$work"

unfinished=PENDING,CONFIGURING,RUNNING,COMPLETING
await() { until "$@"; do sleep 0.2; done; }
no_jobs_in() {
  local jobs
  jobs=$(squeue --noheader --states "$1") && [[ -z $jobs ]]
}
tasks_are_held() { [[ -f held-1 && -f held-2 ]] || no_jobs_in "$unfinished"; }
scores() { sqlite3 "$1" 'SELECT *, quote(value) FROM results ORDER BY 1, 2, 3, 4, 5, 6, 7'; }
early_cells() { sqlite3 "$1" "SELECT seed, finished FROM cells WHERE head = 'climatology'"; }
submit() { headbench submit suite.toml --label night --shards 2 "$@" -- --time=20 --comment=passed; }

cp "$here/held.py" .
cat >suite.toml <<'SUITE'
dataset = "ar:series=500"
head = ["climatology", "python:file=held.py,python=/usr/bin/python3,name=held"]
seeds = 2
contexts = 50
threads = 1
SUITE
headbench run suite.toml --label night --db single.db >/dev/null

echo "One task is requeued in mid-run, and the other is lost." >&2
touch hold
merge_job=$(submit)
await tasks_are_held
array=$(squeue --noheader --name headbench-shard --format %F | sort -u)
[[ $(squeue --noheader --jobs "$merge_job" --format '%k %T') == 'passed PENDING' ]]
before=$(for task in 1 2; do early_cells results.db.shards/night/$task.db; done)
scontrol requeuehold "${array}_1"
scancel "${array}_2"
await no_jobs_in RUNNING,COMPLETING
rm hold
scontrol release "${array}_1"
await no_jobs_in "$unfinished"
[[ $(grep '^missing' results.db.shards/night/merge.log) == 'missing from night: held on ar:series=500, seed 1' ]]

echo "Submitting again computes only what is missing." >&2
submit --wait >/dev/null
[[ $(early_cells results.db | sort) == "$before" ]]
[[ $(scores results.db) == "$(scores single.db)" ]]

echo "An option that sbatch refuses is bad input." >&2
status=0
headbench submit suite.toml -- --partition=absent || status=$?
((status == 2))
echo "The Slurm tests passed." >&2

#!/usr/bin/env bash
# Runs a command beside a Slurm cluster of one node, in namespaces of its own: the network has only
# loopback addresses, and every process ends with this script.
set -euo pipefail

if [[ $$ != 1 ]]; then
  as_root=()
  ((EUID == 0)) || as_root=(sudo)
  exec "${as_root[@]}" unshare --net --uts --pid --mount-proc --kill-child bash "$0" "$@"
fi

hostname localhost
ip link set lo up
# Slurm resolves no address, not even 127.0.0.1, while that is the only one.
ip address add 127.0.0.2/8 dev lo

cluster=$(mktemp -d)
finish() {
  local status=$?
  ((status == 0)) || tail -n 30 "$cluster"/*.log >&2
  rm -rf "$cluster" || true
  exit "$status"
}
trap finish EXIT

export SLURM_CONF=$cluster/slurm.conf
cat >"$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmUser=root
AuthType=auth/none
CredType=cred/none
AuthInfo=cred_expire=5
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
StateSaveLocation=$cluster/state
SlurmdSpoolDir=$cluster/spool
SlurmctldPidFile=$cluster/slurmctld.pid
SlurmdPidFile=$cluster/slurmd.pid
SchedulerParameters=sched_interval=1,batch_sched_delay=0
# For a loaded machine, of any size:
MessageTimeout=60
BatchStartTimeout=120
SlurmdParameters=config_overrides
ReturnToService=2
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=test Nodes=localhost Default=YES State=UP
CONF
mkdir "$cluster/state" "$cluster/spool"
slurmctld -D >"$cluster/slurmctld.log" 2>&1 &
slurmd -D -N localhost >"$cluster/slurmd.log" 2>&1 &
timeout 300 sh -c 'until sinfo -h -o %t 2>/dev/null | grep -qx idle; do sleep 0.5; done'
timeout 900 "$@"

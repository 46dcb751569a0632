#!/usr/bin/env bash
# Checks that examples/slurm.sh, on a real one-node Slurm, writes the bytes of a plain run.
# It needs root, and Debian's slurm-wlm, munge and iproute2. The cluster has a network namespace
# and a temporary folder of its own, and is stopped at the end.
# Usage: slurm.sh PATH_OF_EVENMATCH
set -euo pipefail

EVENMATCH=$(realpath "${1:?give the path of evenmatch}")
script=$(realpath "$(dirname "$0")/../examples/slurm.sh")
if [[ ${2:-} != isolated ]]; then
    exec unshare -n "$0" "$EVENMATCH" isolated
fi
ip link set lo up
ip address add 127.0.0.2/8 dev lo

work=$(mktemp -d)
daemons=()
stop() {
    local status=$?
    if ((status != 0)); then tail -n 20 "$work"/*.log "$work"/shared/slurm-*.out >&2 || true; fi
    if ((${#daemons[@]} > 1)); then timeout 10 scancel --name=evenmatch || true; fi
    if ((${#daemons[@]} > 0)); then kill "${daemons[@]}" 2>/dev/null || true; fi
    wait
    rm -rf "$work"
}
trap stop EXIT

start() {
    "$@" >"$work/$1.log" 2>&1 &
    daemons+=($!)
}

await() {
    for _ in {1..600}; do
        if "$@"; then return; fi
        sleep 0.5
    done
    echo "gave up waiting for: $*" >&2
    return 1
}
node_is_idle() { [[ $(sinfo --noheader --format=%T 2>/dev/null) == idle ]]; }
queue_is_empty() { [[ -z $(squeue --noheader) ]]; }

chmod 755 "$work"
mkdir "$work"/{state,spool,shared}
export EVENMATCH SLURM_CONF=$work/slurm.conf PATH=$PATH:/usr/sbin
cat >"$SLURM_CONF" <<CONF
ClusterName=check
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$work/munge.socket
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SlurmdParameters=config_overrides
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
NodeName=$(hostname -s) NodeAddr=127.0.0.1 CPUs=4 RealMemory=2000
PartitionName=all Nodes=ALL Default=YES State=UP
CONF
mungekey --create --keyfile "$work/munge.key"
start munged --foreground --key-file "$work/munge.key" --socket "$work/munge.socket" \
    --pid-file "$work/munge.pid" --seed-file "$work/munge.seed"
await test -S "$work/munge.socket"
start slurmctld -D
start slurmd -D
await node_is_idle

cd "$work/shared"
"$EVENMATCH" init "my game" >/dev/null
arguments=("my game" --games 200 --bots "easy,good,search:nodes=50")
last=$("$script" 4 "${arguments[@]}" --out cluster)
await queue_is_empty
"$EVENMATCH" report "${arguments[@]}" --store none --out plain >/dev/null

diff -r plain cluster
[[ $(grep -l '^Shard [1-4]/4 played [1-9]' slurm-*.out | wc -l) == 4 ]]
grep -q '^Played 0 games' "slurm-$last.out"
echo "Four shards on Slurm played every game, and gave the bytes of a plain run."

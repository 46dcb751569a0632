#!/usr/bin/env bash
# Runs one report on a Slurm cluster: a job array plays the shards, and a last job assembles them.
#
#   slurm.sh SHARDS [ARGUMENTS OF evenmatch report]
#
# Run it in a folder that all nodes share. It prints the id of the last job.
# EVENMATCH names the program if it is not on the PATH, and EVENMATCH_STORE the store (default: ./store).
# Add your cluster's partition, account and time limit to these lines:
#SBATCH --job-name=evenmatch
#SBATCH --nodes=1
#SBATCH --cpus-per-task=2
#SBATCH --mem=500M
set -euo pipefail

program=${EVENMATCH:-evenmatch}
report() {
    exec "$program" report "$@" --store "${EVENMATCH_STORE:-store}" --threads "${SLURM_CPUS_PER_TASK:-1}"
}

case ${1:-} in
play) report "${@:3}" --shard "$SLURM_ARRAY_TASK_ID/$2" ;;
assemble) report "${@:2}" ;;
'' | 0* | *[!0-9]*)
    echo "usage: $0 SHARDS [ARGUMENTS OF evenmatch report]" >&2
    exit 2
    ;;
*)
    array=$(sbatch --parsable --array="1-$1" "$0" play "$@")
    # The last job plays whatever is missing, so it need not mind a shard that failed.
    sbatch --parsable --dependency="afterany:${array%%;*}" "$0" assemble "${@:2}"
    ;;
esac

#!/usr/bin/env bash
# Checks that a full disk and a read-only folder give a clear error, and leave the last report whole.
# Usage: full_disk.sh EVENMATCH. It mounts a small disk of its own in a private namespace.
set -euo pipefail

if [ -z "${IN_NAMESPACE:-}" ]; then
  IN_NAMESPACE=1 exec unshare --map-root-user --mount bash "$0" "$(realpath "$1")"
fi
evenmatch=$1
work=$(mktemp -d)
trap 'cd /; umount "$work/disk"; rm -r "$work"' EXIT
mkdir "$work/disk"
mount -t tmpfs -o size=4m tmpfs "$work/disk"
cd "$work/disk"

report() {
  "$evenmatch" report --bots easy,good --games 20 "$@"
}

# Runs a report that must fail with these words.
refused() {
  local words=$1 status=0
  shift
  report --seed 2 "$@" >/dev/null 2>"$work/message" || status=$?
  cat "$work/message"
  [ "$status" = 2 ]
  grep -q "$words" "$work/message"
  diff -r reports/latest "$work/whole"
}

report --store none >/dev/null
cp -r reports/latest "$work/whole"

# First the disk has room for a few files, and then for none.
head -c 8M /dev/zero >filler 2>/dev/null || true
truncate --size=-40K filler
refused "No space left" --store none
refused "No space left" --store store
head -c 8M /dev/zero >>filler 2>/dev/null || true
refused "No space left" --store none
rm filler

mount -o remount,ro "$work/disk"
refused "Read-only file system" --store none
echo "the last report stayed whole"

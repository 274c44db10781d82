#!/usr/bin/env bash
# Counts three spaces on 1, 2 and 4 processes of one thread each, on loopback. Each cell is the median
# of five runs: millions of states a second, and the resident memory of the largest process.
# Build the command first, with `cargo build --release --features cluster`.
set -euo pipefail
command=$(realpath "$(dirname "$0")/../target/release/statespace")
cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT

once() {
  local port=$((20000 + RANDOM % 10000))
  seq -f '127.0.0.1:%.0f' $port $((port + $2 - 1)) >hosts
  for rank in $(seq 0 $(($2 - 1))); do
    /usr/bin/time -f %M -o "memory.$rank" "$command" explore $1 --threads 1 --hosts hosts --rank "$rank" --json >"result.$rank" &
  done
  wait
  sed -E 's/.*"states":([0-9]+).*"seconds":([0-9.]+).*/\1 \2/' result.0 | awk '{ print $1 / $2 / 1e6 }' >>rates
  sort -n memory.* | awk 'END { print $1 * 1024 / 1e6 }' >>sizes
}

echo -e '| Space | 1 process | 2 processes | 4 processes |\n|---|--:|--:|--:|'
for space in 'sliding --size 2x5' 'pancake --size 9' 'pancake --size 10'; do
  printf '| `%s` |' "$space"
  for processes in 1 2 4; do
    rm -f ./*
    for _ in 1 2 3 4 5; do once "$space" $processes; done
    printf ' %.1f M/s, %.1f MB |' "$(sort -g rates | sed -n 3p)" "$(sort -g sizes | sed -n 3p)"
  done
  echo
done

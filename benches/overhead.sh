#!/usr/bin/env bash
# Prints the instructions that each variant in overhead.rs takes. Needs valgrind.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo build --quiet --release -p benches --bin overhead
for engine in bfs dijkstra; do
  for variant in trait closures unused-observer empty-observer; do
    count=$(valgrind --tool=callgrind --callgrind-out-file=/dev/null target/release/overhead "$engine" "$variant" 2>&1)
    echo "$engine $variant ${count##* }"
  done
done

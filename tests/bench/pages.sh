#!/usr/bin/env bash
# How many times faster than real time a page is replayed at 60 FPS with every field read, start-up
# aside, and how many such runs a default diff costs.
# usage: tests/bench/pages.sh [RETICK]
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
retick=${1:-$root/build/retick}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
TIMEFORMAT=%R

seconds() {
    { time "$retick" "$@" >/dev/null 2>&1; } 2>&1
}

# measure LABEL GAME: start-up is what a run of 10 s shares with one of 70 s.
measure() {
    local short long diff
    short=$(seconds run "$2" --fps 60 --duration 10)
    long=$(seconds run "$2" --fps 60 --duration 70)
    diff=$(seconds diff "$2" --duration 10 --input '1 press Space')
    awk -v label="$1" -v short="$short" -v long="$long" -v diff="$diff" 'BEGIN {
        printf "%-8s %5.1fx real time; a run of 10 s: %4.1f s; its diff: %5.1f s (%4.1f runs)\n",
               label, 60 / (long - short), short, diff, diff / short }'
}

measure canvas "$root/scenarios/games/browser/right.html"
for engine in phaser three pixi kaplay; do
    "$root/tests/engines/bundle.sh" $engine right "$scratch/$engine"
    measure $engine "$scratch/$engine"
done

#!/usr/bin/env bash
# The CPU time of a default fix beside that of the same game's diff. It fails above three times.
# usage: tests/bench/fix.sh [RETICK]
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
retick=${1:-$root/build/retick}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
TIMEFORMAT='%U %S'

# cpu COMMAND GAME: seconds, the game's and retick's together
cpu() {
    { time "$retick" "$1" "$root/$2" >"$scratch/$1" 2>/dev/null || (($? == 1)); } 2>"$scratch/time"
    awk '{ print $1 + $2 }' "$scratch/time"
}

for game in scenarios/games/{pygame/balloon.py,love/wrong,browser/wrong.html}; do
    diff=$(cpu diff "$game")
    fix=$(cpu fix "$game")
    grep -Eq '^can be mended: [0-9]+ findings?,' "$scratch/fix"
    awk -v game="${game#scenarios/games/}" -v a="$fix" -v b="$diff" 'BEGIN {
        printf "fix %-26s %6.1f s: %5.2f x its diff (%.1f s)\n", game, a, a / b, b
        exit a > 3 * b
    }'
done

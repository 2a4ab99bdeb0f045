#!/usr/bin/env bash
# The CPU time of a default diff of a game: beside release 1.0.0's, with more fields, and with autoplay.
# usage: tests/bench/findings.sh [RETICK [RELEASED]]
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
retick=${1:-$root/build/retick} released=${2:-$root/build-1.0.0/build/retick}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
TIMEFORMAT='%U %S'

if [[ ! -x $released ]]; then
    mkdir -p "$root/build-1.0.0"
    git -C "$root" archive c066353 | tar -x -C "$root/build-1.0.0"
    "$root/build-1.0.0/dev" build >/dev/null
fi

# cpu PROGRAM ARGUMENTS...: seconds, the game's and retick's together. The diff must find a fault.
cpu() {
    local program=$1 status=0
    shift
    { time "$program" diff "$root/tests/bench/arena.py" "$@" >/dev/null 2>&1 || status=$?; } 2>"$scratch/time"
    ((status == 1))
    awk '{ print $1 + $2 }' "$scratch/time"
}

# row LABEL SECONDS AGAINST SECONDS
row() {
    awk -v label="$1" -v a="$2" -v against="$3" -v b="$4" \
        'BEGIN { printf "%-30s %6.1f s: %5.2f x %s (%.1f s)\n", label, a, a / b, against, b }'
}

input=(-i '0.5 press Enter' -i '1 keydown ArrowRight' -i '3 keyup ArrowRight')
for CAP in 0 60; do
    export CAP
    small=$(cpu "$retick" "${input[@]}")
    old=$(cpu "$released" "${input[@]}")
    row "30 fields, cap $CAP" "$small" "release 1.0.0" "$old"
done
some=$(BALLS=50 cpu "$retick" "${input[@]}")
many=$(BALLS=500 cpu "$retick" "${input[@]}")
old=$(BALLS=500 cpu "$released" "${input[@]}")
row "3,000 fields, cap 60" "$many" "release 1.0.0" "$old"
row "3,000 fields, cap 60" "$many" "300 fields" "$some"
found=$(cpu "$retick" --save-input "$scratch/input")
saved=$(cpu "$retick" --input "@$scratch/input")
row "30 fields, no flags" "$found" "its saved input" "$saved"

#!/usr/bin/env bash
# How many times faster than real time a game is replayed at 60 FPS, start-up included.
# usage: tests/bench/games.sh [RETICK]
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
retick=${1:-$root/build/retick}
TIMEFORMAT='%R %U %S'

# measure LABEL GAME SECONDS: the best of three. CPU time is the game's and retick's together.
measure() {
    for _ in 1 2 3; do
        { time "$retick" run "$2" --fps 60 --duration "$3" >/dev/null 2>&1; } 2>&1
    done | awk -v label="$1" -v played="$3" '
        NR == 1 || $1 < wall { wall = $1 }
        NR == 1 || $2 + $3 < cpu { cpu = $2 + $3 }
        END { printf "%-28s %4d s of play: wall %5.2f s (%4.0fx), CPU %5.2f s (%4.0fx)\n",
                     label, played, wall, played / wall, cpu, played / cpu }'
}

measure "2 fields" "$root/scenarios/games/pygame/right.py" 300
MOVING=100 measure "3,000 fields, 200 changing" "$root/tests/bench/crowd.py" 60
measure "3,000 fields, 1,000 changing" "$root/tests/bench/crowd.py" 60

work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
read -ra sdl < <(pkg-config --cflags --libs sdl2)
gcc -g "$root/scenarios/games/native/right.c" -o "$work/ball" "${sdl[@]}"
gcc -g "$root/tests/bench/crowd.c" -o "$work/crowd" "${sdl[@]}"
measure "C, 4 fields" "$work/ball" 300
measure "C, 30,000, 1,000 changing" "$work/crowd" 20

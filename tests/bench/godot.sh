#!/usr/bin/env bash
# Godot games, on the `godot` of PATH. With DODGE set to the folder 2d/dodge_the_creeps of
# godotengine/godot-demo-projects, that game is checked too.
# usage: tests/bench/godot.sh [RETICK]
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
retick=${1:-$root/build/retick}
TIMEFORMAT='%R %U %S'

# measure LABEL SECONDS ARGUMENTS...: the best of three. CPU time is the game's and retick's together.
measure() {
    "$retick" run "$4" --duration 0.05 >/dev/null # Any import is done here.
    for _ in 1 2 3; do
        { time "$retick" "${@:3}" --duration "$2" >/dev/null 2>&1; } 2>&1
    done | awk -v label="$1" -v played="$2" '
        NR == 1 || $1 < wall { wall = $1 }
        NR == 1 || $2 + $3 < cpu { cpu = $2 + $3 }
        END { printf "%-36s %3d s of play: wall %5.2f s (%4.1fx), CPU %5.2f s (%4.1fx)\n",
                     label, played, wall, played / wall, cpu, played / cpu }'
}

MOVING=100 measure "Godot, 100 moving nodes" 60 run "$root/tests/bench/nodes"
MOVING=100 STILL=2000 measure "The same, and 2,000 still ones" 60 run "$root/tests/bench/nodes"
if [[ -n ${DODGE:-} ]]; then
    measure "A default diff of Dodge the Creeps" 10 diff "$DODGE"
else
    echo "Dodge the Creeps is left out: set DODGE to its folder"
fi

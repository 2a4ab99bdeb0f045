#!/usr/bin/env bash
# A default diff of a game with hundreds of moving objects and dice, in LÖVE and in pygame: with two
# faulty lines, with twenty, and with many fields that stand still.
# usage: tests/bench/swarm.sh [RETICK [ENGINES]]
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
retick=${1:-$root/build/retick} engines=${2:-love pygame}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
TIMEFORMAT='%R %U %S'
NAMES=({a..t})
GAUGES=${#NAMES[@]}

# steps FAULTS: a line for each gauge, in either language. The faults take turns in kind.
steps() {
    local n gauge step
    for ((n = 0; n < GAUGES; n++)); do
        gauge="gauges.${NAMES[n]}" step="$((30 + n)) * dt"
        if ((n < $1 && n % 2)); then step="60 * $step * dt"; elif ((n < $1)); then step="$((30 + n)) / 60"; fi
        echo "    $gauge = $gauge + $step"
    done
}

# write_love FAULTS TILES, and likewise write_pygame
write_love() {
    cp "$root/tests/bench/swarm/main.lua" "$scratch/game"
    cat >"$scratch/game/extras.lua" <<TEXT
local gauges, tiles = { $(printf '%s = 0, ' "${NAMES[@]}")}, {}
for i = 1, $2 do tiles[i] = { x = i % 100, y = math.floor(i / 100), kind = i % 7, solid = i % 3 == 0 } end
local function update(dt)
$(steps "$1")
end
return { gauges = gauges, tiles = tiles, update = update }
TEXT
}

write_pygame() {
    cp "$root/tests/bench/swarm/main.py" "$scratch/game"
    cat >"$scratch/game/extras.py" <<TEXT
class Thing:
    def __init__(self, **fields):
        vars(self).update(fields)
gauges = Thing($(printf '%s=0.0, ' "${NAMES[@]}"))
tiles = [Thing(x=i % 100, y=i // 100, kind=i % 7, solid=i % 3 == 0) for i in range($2)]
def update(dt):
$(steps "$1")
TEXT
}

# measure ENGINE FAULTS TILES: prints the wall time, and the CPU time of the game and retick together.
# The errors must be the faulty lines, and no others.
measure() {
    rm -rf "$scratch/game"
    mkdir "$scratch/game"
    "write_$1" "$2" "$3"
    { time "$retick" diff "$scratch/game" --json >"$scratch/report" 2>"$scratch/said" || true; } 2>"$scratch/time"
    python3 - "$scratch/report" "$2" <<'CHECK' || { cat "$scratch/said" >&2 && exit 1; }
import json, sys
errors = {(f["file"], f["line"]) for f in json.load(open(sys.argv[1]))["findings"] if f["severity"] == "error"}
if len(errors) != int(sys.argv[2]) or any("extras" not in (file or "") for file, _ in errors):
    sys.exit(f"expected errors at {sys.argv[2]} lines of extras, and got {errors}")
CHECK
    awk '{ print $1, $2 + $3 }' "$scratch/time"
}

# row LABEL TIMES FIRST_TIMES
row() {
    awk -v label="$1" '{ printf "%-44s wall %5.1f s, CPU %5.1f s: %5.2f x\n", label, $1, $2, $2 / $4 }' <<<"$2 $3"
}

for engine in $engines; do
    few=$(measure "$engine" 2 0)
    row "$engine, 300 moving objects, 2 findings" "$few" "$few"
    many=$(measure "$engine" "$GAUGES" 0)
    row "$engine, $GAUGES findings" "$many" "$few"
    still=$(measure "$engine" 2 5000)
    row "$engine, 2 findings, 20,000 still fields" "$still" "$few"
done

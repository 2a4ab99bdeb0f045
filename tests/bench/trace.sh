#!/usr/bin/env bash
# Reads a made-up PresentMon log with retick, and sums one of its columns with mawk.
# usage: tests/bench/trace.sh [MEGABYTES]     after ./dev build; needs mawk and GNU time
set -euo pipefail
retick=${RETICK:-$(dirname "$0")/../../build/retick}
megabytes=${1:-1000}
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

# The columns of PresentMon 1.x, whose short rows give the most frames per byte. Three streams.
mawk -v limit="$((megabytes * 1000000))" 'BEGIN {
    print "Application,ProcessID,SwapChainAddress,Runtime,SyncInterval,PresentFlags,Dropped," \
          "TimeInSeconds,msInPresentAPI,msBetweenPresents,AllowsTearing,PresentMode," \
          "msUntilRenderComplete,msUntilDisplayed,msBetweenDisplayChange"
    split("game.exe,4120,0x000001F0FF310E98 dwm.exe,1252,0x0000022E6AFA2560 " \
          "game.exe,4120,0x000001F0FF310E98 overlay.exe,980,0x000002C6BEB300A0", streams, " ")
    srand(1)
    for (row = 0; size < limit; row++) {
        ms = row % 100003 ? 14 + 5 * rand() : 180
        line = sprintf("%s,DXGI,1,0,0,%.6f,0.0414,%.4f,0,Hardware: Legacy Flip,0.0633,16.4926,16.6796",
                       streams[row % 4 + 1], row / 240, ms)
        print line
        size += length(line) + 1
    }
}' >"$folder/log.csv"
echo "$megabytes MB, $(($(wc -l <"$folder/log.csv") - 1)) rows; the best of 3 runs:"

# measure NAME COMMAND...
measure() {
    for _ in 1 2 3; do
        /usr/bin/time -a -o "$folder/$1.times" -f '%U %S %e %M' "${@:2}" >/dev/null 2>&1
    done
    mawk -v name="$1" 'NR == 1 || $1 + $2 < cpu { cpu = $1 + $2; wall = $3; kb = $4 }
        END { printf "%-7s %6.2f s of CPU, %6.2f s in all, %5.1f MB at the peak\n", name, cpu, wall, kb / 1000 }' \
        "$folder/$1.times"
}

measure retick "$retick" trace "$folder/log.csv"
# shellcheck disable=SC2016 # $10 is mawk's
measure mawk mawk -F, '{ sum += $10 } END { print sum }' "$folder/log.csv"

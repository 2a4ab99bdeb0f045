#!/usr/bin/env bash
# Runs a game on a display of its own: on_a_display.sh 'XDOTOOL COMMANDS' COMMAND...
# They start once the game prints "ready", and %1 in them is its window.
# If they end in "interrupt", the command gets a Ctrl-C when it has printed "enough".
set -eum
folder=$(mktemp -d)
mkfifo "$folder/number"
Xvfb -displayfd 3 -nolisten tcp -noreset -screen 0 1280x800x24 3>"$folder/number" 2>/dev/null &
server=$!
game=
trap 'kill $server $game 2>/dev/null || true; wait; cat "$folder/said"; rm -r "$folder"' EXIT
read -r number <"$folder/number"
export DISPLAY=:$number SDL_VIDEODRIVER=x11

await() {
    for _ in {1..1200}; do
        if grep -q "$1" "$folder/said"; then return; fi
        kill -0 "$game"
        sleep 0.05
    done
    exit 3
}

: >"$folder/said"
# A job in the background inherits an ignored Ctrl-C, which a newer timeout does not pass on.
env --default-signal=INT timeout --foreground 100 "${@:2}" >"$folder/said" 2>&1 &
game=$!
await ready
read -ra actions <<<"${1%interrupt}"
timeout 20 xdotool search --sync --onlyvisible --class . windowfocus --sync "${actions[@]}"
if [[ $1 == *interrupt ]]; then
    await enough
    kill -INT "$game"
fi
wait "$game"

#!/usr/bin/env bash
# Runs a game on a display of its own: on_a_display.sh 'XDOTOOL COMMANDS' COMMAND...
# They start once the game prints "ready", and %1 in them is its window.
# After "await WORD" among them, the rest wait until the game has printed that word.
# If they end in "interrupt", the command gets a Ctrl-C when it has printed "enough".
set -eum
folder=$(mktemp -d)
mkfifo "$folder/number"
# A busy machine may hold a key for long, so keys do not repeat.
Xvfb -displayfd 3 -nolisten tcp -noreset -ardelay 60000 -screen 0 1280x800x24 \
    3>"$folder/number" 2>/dev/null &
server=$!
game=
trap 'kill $server $game 2>/dev/null || true; wait; cat "$folder/said"; rm -r "$folder"' EXIT
read -r number <"$folder/number"
# Otherwise SDL drops a click that it reads together with the focus, as a busy game may.
export DISPLAY=:$number SDL_VIDEODRIVER=x11 SDL_MOUSE_FOCUS_CLICKTHROUGH=1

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
commands=${1%interrupt}
read -ra actions <<<"${commands%% await *}"
timeout 60 xdotool search --sync --onlyvisible --class . windowfocus --sync "${actions[@]}"
if [[ $commands == *" await "* ]]; then
    read -ra actions <<<"${commands#* await }"
    await "${actions[0]}"
    timeout 60 xdotool "${actions[@]:1}"
fi
if [[ $1 == *interrupt ]]; then
    await enough
    kill -INT "$game"
fi
wait "$game"

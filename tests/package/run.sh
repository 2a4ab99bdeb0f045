#!/usr/bin/env bash
# Installs the build in BUILD in each way that docs/install.md offers, and uses it from a folder
# outside the checkout. The programs are those of the manual.
set -euo pipefail
build=$(realpath "$1")
source=$(realpath "$(dirname "$0")/../..")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
    cat "$work/log" >&2
    echo "FAILED  $1" >&2
    exit 1
}

# exits CODE COMMAND...
exits() {
    local code=0
    "${@:2}" >"$work/log" 2>&1 || code=$?
    ((code == $1)) || fail "exit $code, not $1: ${*:2}"
}

printed() {
    grep -qE -e "$1" "$work/log" || fail "expected: $1"
}

# Enters a new folder with the manual's files: the code blocks that start with their names.
start_project() {
    mkdir "$work/$1"
    cd "$work/$1"
    awk '/^```/ { file = ""; first = 1; next }
        first && /^(\/\*|#) [A-Za-z_]+\.[a-z]+( \*\/)?$/ { file = $2 }
        { first = 0 }
        file { print >file }' "$source/docs/reference/c.md"
}

mend_the_bug() {
    sed -i -E 's|0\.95;.*It should be: (.*) \*/|\1;|' ship.c
}

with_pkg_config() {
    local commands hash
    commands=$(grep '^cc ' "$source/docs/reference/c.md")
    exits 0 sh -ec "$commands"
    exits 1 ./ship_test
    printed 'ship\.view\.flame'
    exits 1 retick diff ship.so
    mend_the_bug
    exits 0 sh -ec "$commands"
    exits 0 ./ship_test
    exits 0 retick diff ship.so

    # shellcheck disable=SC2046 # the flags are meant to be split
    exits 0 cc ship.c play.c $(pkg-config --cflags retick) "$LD_LIBRARY_PATH/libretick.a" \
        -Wl,--as-needed $(pkg-config --static --libs retick) -o play
    hash=$(env -u LD_LIBRARY_PATH ./play)
    exits 0 sh -ec "$(grep '^retick .*--recording session' "$source/docs/reference/c.md")"
    printed "hash $hash\$"
}

with_cmake() {
    exits 0 "$build/retick" init
    exits 0 cmake -S . -B out -G Ninja "$@"
    exits 0 cmake --build out
    exits 8 ctest --test-dir out
    printed '2 tests failed out of 4'
    mend_the_bug
    exits 0 cmake --build out
    exits 0 ctest --test-dir out
}

# check_and_mend_a_game PROGRAM
check_and_mend_a_game() (
    cd "$(mktemp -d "$work/game.XXXXXX")"
    cat >main.py <<'GAME'
import pygame
screen, clock, x = pygame.display.set_mode((400, 100)), pygame.time.Clock(), 0.0
while not pygame.event.get(pygame.QUIT):
    dt = clock.tick(60) / 1000
    x += 2
    screen.fill("black")
    pygame.draw.circle(screen, "white", (x, 50), 9)
    pygame.display.flip()
GAME
    local flags=(main.py --duration 2 --no-autoplay)
    exits 1 "$1" diff "${flags[@]}"
    printed '^main\.py:5: per-frame-step: x$'
    exits 0 "$1" fix "${flags[@]}" --write
    exits 0 grep -x '    x += 120 \* dt' main.py
    exits 0 "$1" diff "${flags[@]}"
)

check_man_page() {
    local command option
    exits 0 groff -man -ww -z "$1"
    [[ ! -s $work/log ]] || fail "the man page has warnings"
    exits 0 groff -man -Tascii -P-cbou "$1"
    for command in run diff fix record verify hunt play trace clip init; do
        printed "^RETICK ${command^^}"
        for option in $(retick "$command" --usage | grep -oE -e '--[a-z-]+'); do
            printed "$option"
        done
    done
}

# shellcheck disable=SC2016 # the inner shell expands these
complete_in_bash() {
    bash -c 'source "$0"; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        _retick retick; echo "${COMPREPLY[*]}"' "$@"
}

check_completion() {
    exits 0 complete_in_bash "$1" retick ver
    printed '^verify$'
    exits 0 complete_in_bash "$1" retick diff a.lua --who
    printed '^--whole-frames$'
    exits 0 timeout 20 zsh -f "$source/tests/package/complete.zsh" "$2" 'retick ver'
    printed '<retick verify >'
    exits 0 timeout 20 zsh -f "$source/tests/package/complete.zsh" "$2" 'retick diff a.lua --tol'
    printed '<retick diff a\.lua --tolerance=>'
}

# check_prefix NAME PREFIX ZSH_FOLDER LIBRARY_TARGET
check_prefix() (
    LD_LIBRARY_PATH=$(dirname "$(find "$2" -name libretick.so)")
    export PATH=$2/bin:$PATH PKG_CONFIG_PATH=$LD_LIBRARY_PATH/pkgconfig LD_LIBRARY_PATH
    start_project "$1-pkg-config"
    with_pkg_config
    start_project "$1-cmake"
    sed -i "s/retick::retick/retick::$4/" CMakeLists.txt
    with_cmake -DCMAKE_PREFIX_PATH="$2"
    check_man_page "$2/share/man/man1/retick.1"
    check_completion "$2/share/bash-completion/completions/retick" "$2/share/zsh/$3"
    exits 0 ls "$2"/share/retick/{lua/retick.lua,esanim.schema.json}
    exits 0 env -C "$2/share/doc/retick" retick verify scenarios/platformer.lua
    check_and_mend_a_game "$2/bin/retick"
    echo "ok      $1"
)

exits 0 cmake --install "$build" --prefix "$work/prefix"
check_prefix install "$work/prefix" site-functions static

exits 0 cpack --config "$build/CPackConfig.cmake" -B "$work/package"
exits 0 dpkg-deb --field "$work"/package/retick_*.deb Depends
printed libsleef
exits 0 dpkg-deb --field "$work"/package/retick_*.deb Version
printed "^$("$build/retick" --version | cut -d ' ' -f 2)\$"
dpkg-deb --extract "$work"/package/retick_*.deb "$work/root"
# On Debian, zsh looks for the completions of packages in this folder.
check_prefix deb "$work/root/usr" vendor-completions retick

start_project fetch
sed -i 's/^find_package.*/include(fetch.cmake)/' CMakeLists.txt
with_cmake -DRETICK_URL="file://$source" -DRETICK_COMMIT="$(git -C "$source" rev-parse HEAD)" \
    -DRETICK_INSTALL=ON
exits 0 cmake --install out --prefix "$work/fetched"
rm -rf out # The clone was in there.
check_and_mend_a_game "$work/fetched/bin/retick"
echo "ok      FetchContent"

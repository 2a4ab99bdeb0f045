#!/usr/bin/env bash
# Unpacks Debian testing's engines and compiler into FOLDER, with no change to the system's packages.
# Run again, it adds what the list below has gained. To move on to newer versions, delete FOLDER.
set -euo pipefail

PACKAGES=(
    bash dash coreutils findutils grep sed mawk util-linux pkgconf g++
    liblua5.4-0 libsleef3 libjansson4 libxxhash0 libdw1t64 # What retick itself links to.
    libgl1 libegl1 libgl1-mesa-dri libglu1-mesa xvfb xauth xdotool
    libraylib-dev libsdl3-dev libsdl2-compat-dev libsfml-dev libglfw3-dev libglew-dev
    godot love python3-pyglet python3-pygame libc-bin # pyglet finds libraries with its ldconfig.
)

mkdir -p "$1"
cd "$1"
[[ ! -f unpacked || $(<unpacked) != "${PACKAGES[*]}" ]] || exit 0
echo "dev: unpacking Debian testing into $1" >&2

# This is the machine's own apt, with its settings and its mirror, and with a state of its own.
mkdir -p apt/{lists,archives}/partial apt/no-sources
touch apt/status
# shellcheck disable=SC2016 # apt expands it
mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' 'Identifier: Packages' |
    awk '/\/debian\/$/ && !found++')
if [[ -z $mirror ]]; then
    echo "dev: this task needs a Debian mirror among apt's sources" >&2
    exit 2
fi
echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror testing main" >apt/sources.list
private=(-qq -o APT::Sandbox::User="$(id -un)" -o Dir::Cache="$PWD/apt" -o Dir::State::Lists="$PWD/apt/lists"
    -o Dir::State::status="$PWD/apt/status" -o Dir::Etc::SourceList="$PWD/apt/sources.list"
    -o Dir::Etc::SourceParts="$PWD/apt/no-sources")
apt-get "${private[@]}" update --error-on=any
apt-get "${private[@]}" install --download-only --no-install-recommends "${PACKAGES[@]}"

# A mark beside an archive says that it is unpacked.
# shellcheck disable=SC2016 # the inner shell expands it
for archive in apt/archives/*.deb; do
    [[ -e $archive.unpacked ]] || echo "$archive"
done | xargs -r -P "$(nproc)" -I {} sh -c 'dpkg -x "$1" . && touch "$1.unpacked"' - {}

# The names that the packages' install scripts would have made.
(cd usr/bin && ln -sf love-[0-9]* love && ln -sf gcc cc && ln -sf g++ c++ && ln -sf mawk awk)

# They would have compiled Python's modules too, which each game would otherwise do as it starts.
loader=$(echo "$PWD"/usr/lib/*-linux-gnu/ld-linux-*.so.?)
"$loader" --library-path "${loader%/*}" usr/bin/python3 -m compileall -q \
    -x '/(tests?|examples)/' usr/lib/python3.* usr/lib/python3/dist-packages/pyg{ame,let}

echo "${PACKAGES[*]}" >unpacked

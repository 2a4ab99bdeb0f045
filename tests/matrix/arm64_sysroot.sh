#!/usr/bin/env bash
# Unpacks Debian's arm64 libraries into FOLDER/root, with no change to the system's packages.
set -euo pipefail
mkdir -p "$1"/{lists,cache/archives}/partial
cd "$1"
[[ ! -e complete ]] || exit 0

touch status
private=(-qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o APT::Sandbox::User="$(id -un)"
    -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD/cache" -o Dir::State::status="$PWD/status")
apt-get "${private[@]}" update
apt-get "${private[@]}" install --download-only --no-install-recommends \
    liblua5.4-dev libsleef-dev libxxhash-dev libjansson-dev zlib1g-dev
for package in cache/archives/*.deb; do
    dpkg -x "$package" root
done
# Absolute links would lead out of the sysroot, to this machine's libraries.
find root -type l -lname '/*' | while read -r link; do
    ln -sfn "$PWD/root$(readlink "$link")" "$link"
done
touch complete

#!/usr/bin/env bash
# Bundles the small game on one engine, as its author would, into a folder with a page.
# usage: tests/engines/bundle.sh ENGINE right|wrong FOLDER
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
[[ $2 == right ]] && right=true || right=false
"$here/../../node_modules/.bin/esbuild" "$here/$1.ts" --bundle --minify --sourcemap \
    --log-level=error --define:RIGHT="$right" --outfile="$3/game.js"
echo '<!doctype html><body><script src="game.js"></script>' >"$3/index.html"

#!/usr/bin/env bash
# Runs the browser adapter with no retick, from a copy that is laid out as a run's is.
# usage: tests/browser/adapter.sh PAGE
set -euo pipefail
adapters=$(dirname "$0")/../../adapters
mkdir -p adapter/engines adapter/runtimes
cp -r "$adapters/engines/browser" adapter/engines
cp -r "$adapters/runtimes/javascript" adapter/runtimes
grep -o 'nodejs/[^"]*' adapter/engines/browser/manifest.json |
    xargs -I{} cp /usr/share/{} adapter/engines/browser
exec python3 -B adapter/engines/browser/main.py "$@"

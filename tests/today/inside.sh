#!/usr/bin/env bash
# Runs a command with Debian testing's /usr in place of this machine's. All other files are the same.
set -euo pipefail
root=$(dirname "$0")/../../build-today
if [[ ! -f $root/unpacked ]]; then
    echo "$0: Debian testing is not unpacked; run ./dev today" >&2
    exit 2
fi
exec bwrap --dev-bind / / --ro-bind "$root/usr" /usr --die-with-parent -- "$@"

#!/bin/sh
# usage: man.sh PAGE RETICK...
# Writes the man page from the program's own --help, so that it is never out of date.
set -eu
page=$1
shift
export LC_ALL=C ARGP_HELP_FMT=rmargin=9999

# shellcheck disable=SC2016 # this is awk
to_roff='
function escaped(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    return "\\&" text
}
function item(text, cut) {
    sub(/^ +/, "", text)
    cut = match(text, /  +/)
    print ".TP\n\\fB" escaped(cut ? substr(text, 1, cut - 1) : text) "\\fR"
    if (cut) print escaped(substr(text, cut + RLENGTH))
}
/^$/ || /^Mandatory or optional/ { next }
command && /^ +(-., )?--(help|usage|version) / { next }
!command && /--help  +Give/ { print ".SS Options" }
/^Usage: / {
    if (command) print ".SH RETICK " toupper(command)
    print "\\fB" escaped(substr($0, 8)) "\\fR"
    next
}
/^                    / { sub(/^ +/, ""); print escaped($0); next }
/^ ?[A-Z].*:$/ { sub(/^ /, ""); sub(/:$/, ""); print ".SS " escaped($0); next }
/^  / { item($0); next }
{ print ".PP\n" escaped($0) }
'

version=$("$@" --version)
overview=$("$@" --help)
{
    printf '.TH RETICK 1 "" "%s"\n.nh\n.ad l\n.SH NAME\n' "$version"
    printf 'retick \\- check that game logic behaves the same at every frame rate\n.SH SYNOPSIS\n'
    printf '%s\n' "$overview" | awk "$to_roff"
    for command in $(printf '%s\n' "$overview" | sed -nE '/Commands:/,/^$/s/^  ([a-z]+) .*/\1/p'); do
        "$@" "$command" --help | awk -v command="$command" "$to_roff"
    done
    printf '.SH SEE ALSO\nThe manual and worked examples are in share/doc/retick, under the prefix'
    printf ' that retick is installed in.\n'
} >"$page"

# shellcheck shell=bash
# Commands and options are read from retick's own --help, so they are never out of date.
_retick() {
    local word=${COMP_WORDS[COMP_CWORD]} retick=${1/#\~/$HOME} names
    if [[ $word == -* ]]; then
        names=$("$retick" "${COMP_WORDS[@]:1:COMP_CWORD > 1}" --help 2>/dev/null |
            sed -nE 's/^  (-., |    )(--[a-z0-9-]+).*/\2/p')
    elif ((COMP_CWORD == 1)); then
        names=$("$retick" --help | sed -nE '/Commands:/,/^$/s/^  ([a-z]+) .*/\1/p')
    else
        return 0
    fi
    mapfile -t COMPREPLY < <(compgen -W "$names" -- "$word")
}
complete -o default -F _retick retick

#compdef retick
# Commands and options are read from retick's own --help, so they are never out of date.

local retick=${~words[1]}
local -a specs
if (( CURRENT == 2 )) && [[ $PREFIX != -* ]]; then
  specs=(${(f)"$(ARGP_HELP_FMT=rmargin=999 $retick --help |
    sed -nE '/Commands:/,/^$/s/^  ([a-z]+) +/\1:/p')"})
  _describe command specs
  return
fi

local -a subcommand
if (( CURRENT > 2 )); then
  subcommand=($words[2])
  shift words
  (( CURRENT-- ))
fi
# A long option's text may start on the next line, so lines are joined first.
specs=(${(f)"$(ARGP_HELP_FMT=rmargin=999 $retick $subcommand --help 2>/dev/null |
  sed -E -e ':a' -e '$!N;s/\n {20,}/  /;ta' -e 'P;D' |
  sed -nE -e 's/[][]/\\&/g' \
    -e 's/^  (-., |    )(--[a-z0-9-]+)=([^ ]+) +(.*)/*\2=[\4]:\3:_files/p' \
    -e 's/^  (-., |    )(--[a-z0-9-]+)[^ ]* +(.*)/\2[\3]/p')"})
_arguments -S $specs '*:file:_files'

# usage: zsh -f complete.zsh FOLDER LINE
# Types LINE and a tab into an interactive zsh that has FOLDER's completions, and shows <the result>.
zmodload zsh/zpty
zpty shell zsh -fi
zpty -w shell "fpath=($1 \$fpath); autoload compinit; compinit -uD; bindkey -e"
zpty -w shell 'show() { print -r -- "<$BUFFER>" do${:-}ne }; zle -N show; bindkey ^T show; print re${:-}ady'
zpty -r shell shown '*ready*'
zpty -wn shell "$2"$'\t\C-t'
zpty -r shell shown '*done*'
print -r -- $shown
zpty -d shell

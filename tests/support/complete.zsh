# Usage: zsh complete.zsh FOLDER LINE
# Prints what a real zsh makes of the line after Tab, with the completions of that folder.
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell "fpath=($1 \$fpath); autoload -U compinit; compinit -u -D; bindkey -e"
zpty -w shell 'show() { print -r -- "<<$BUFFER>>" >completed; exit }; zle -N show; bindkey "^X" show; print READY$?'
zpty -r shell output '*READY0*'
zpty -w -n shell "$2"$'\t\C-X'
zpty -r shell >/dev/null
cat completed

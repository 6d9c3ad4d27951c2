# shellcheck shell=bash
# Completes rowan's commands, options and files. `rowan --describe bash` prints the words that go before this.
declare -gA _rowan_words

_rowan() {
    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} command=window choices
    COMPREPLY=()
    # Bash makes a word of the sign in --to=csv.
    if [[ $word == = ]]; then
        word=
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    [[ " ${_rowan_words[commands]} " != *" ${COMP_WORDS[1]} "* ]] || command=${COMP_WORDS[1]}
    local key="$command $previous"
    if [[ -n ${_rowan_words[$key]+set} ]]; then
        choices=${_rowan_words[$key]}
        # A slash stands for any file, which bash offers by itself.
        [[ $choices != / ]] || return 0
        compopt +o default 2>/dev/null
    elif [[ $word == -* ]]; then
        choices=${_rowan_words[$command]}
    else
        ((COMP_CWORD == 1)) || return 0
        compopt -o filenames 2>/dev/null
        mapfile -t COMPREPLY < <(compgen -f -W "${_rowan_words[commands]}" -- "$word")
        return
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _rowan rowan

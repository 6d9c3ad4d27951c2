# shellcheck shell=bash
# Completes rowan's commands, options and files.

_rowan() {
    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} choices
    local read='--delimiter --quote --encoding --header --no-header --header-rows --skip
        --skip-footer --table --type --help'
    local query='--search --where --sort --group --columns --offset --limit'
    COMPREPLY=()
    # Bash makes a word of the sign in --to=csv.
    if [[ $word == = ]]; then
        word=
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    case $previous in
    --view) choices='table list sections gallery' ;;
    --to) choices='csv tsv json jsonl markdown' ;;
    --delimiter) choices='tab space' ;;
    --quote) choices=none ;;
    --encoding) choices='UTF-8 UTF-16LE UTF-16BE WINDOWS-1250 WINDOWS-1251 WINDOWS-1252 CP932' ;;
    -o | --output | --screenshot) return ;;
    --skip | --table | --type | --search | --where | --sort | --group | --columns | --offset | \
        --limit | --header-rows | --skip-footer | --row | --set | --insert | --delete | --move)
        compopt +o default 2>/dev/null
        return
        ;;
    *)
        if [[ $word != -* ]]; then
            ((COMP_CWORD == 1)) || return
            compopt -o filenames 2>/dev/null
            mapfile -t COMPREPLY < <(compgen -f -W 'info export edit' -- "$word")
            return
        fi
        case ${COMP_WORDS[1]} in
        info) choices=$read ;;
        export) choices="$read $query --count --to --protect-formulas --output" ;;
        edit) choices="$read --set --insert --delete --move --output --force" ;;
        *) choices="$read $query --view --row --read-only --screenshot --version" ;;
        esac
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _rowan rowan

# shellcheck shell=bash
# Completes rowan's commands, options and files.

_rowan() {
    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} choices
    local read='--delimiter --quote --encoding --header --no-header --header-rows --skip
        --skip-footer --keep-totals --table --type --help'
    local query='--search --where --sort --group --columns --offset --limit'
    local edit='--set --insert --delete --move --trim --case --fill-down --rewrite --split --dedupe
        --append --lookup --on --take --other-table --other-encoding --compute'
    local pivot='--search --where --by --across --total --chart'
    COMPREPLY=()
    # Bash makes a word of the sign in --to=csv.
    if [[ $word == = ]]; then
        word=
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    case $previous in
    --view) choices='table list sections gallery' ;;
    --to)
        choices='csv tsv json jsonl markdown xlsx parquet'
        [[ ${COMP_WORDS[1]} != diff ]] || choices='text csv json'
        ;;
    --delimiter) choices='tab space' ;;
    --quote) choices=none ;;
    --encoding) choices='UTF-8 UTF-16LE UTF-16BE WINDOWS-1250 WINDOWS-1251 WINDOWS-1252 CP932' ;;
    --total) choices='count sum mean median min max distinct' ;;
    -o | --output | --screenshot | --chart | --append | --lookup) return ;;
    --skip | --table | --type | --search | --where | --sort | --group | --columns | --offset | \
        --limit | --header-rows | --skip-footer | --row | --set | --insert | --delete | --move | \
        --trim | --case | --fill-down | --rewrite | --split | --dedupe | --on | --take | \
        --other-table | --other-encoding | --by | --across | --compute | --key | --ignore)
        compopt +o default 2>/dev/null
        return
        ;;
    *)
        if [[ $word != -* ]]; then
            ((COMP_CWORD == 1)) || return
            compopt -o filenames 2>/dev/null
            mapfile -t COMPREPLY < <(compgen -f -W 'info export edit pivot sql diff merge' -- "$word")
            return
        fi
        case ${COMP_WORDS[1]} in
        info) choices=$read ;;
        export) choices="$read $query --count --to --protect-formulas --output --force" ;;
        edit) choices="$read $edit --to --output --force" ;;
        pivot) choices="$read $pivot --to --protect-formulas --output --force" ;;
        sql) choices="$read --to --protect-formulas --output --force" ;;
        diff) choices="$read --key --ignore --to --window" ;;
        merge) choices="$read --key --to --output --force --window" ;;
        *) choices="$read $query --view --row --read-only --screenshot --version" ;;
        esac
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _rowan rowan

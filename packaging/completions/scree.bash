# shellcheck shell=bash
# Completion of scree's options and their values. Bash itself completes the names of files.

_scree() {
    local word=$2 option=$3 words
    # Bash splits --option=value at the sign.
    if [[ $option == = ]]; then option=${COMP_WORDS[COMP_CWORD - 2]}; fi

    case $option in
    --scene | --demo | --puzzle) words=$(scree "--list-${option#--}s" | cut -d' ' -f1) ;;
    --host | --join | --close) words=$(scree --rooms | cut -d' ' -f1) ;;
    --allow) words=$(compgen -u) ;;
    --generate) words='caves islands dunes volcano' ;;
    --glyphs) words='ascii blocks fine pixels' ;;
    --color) words='auto none 16 256 true' ;;
    --size | --seed | --tick-rate | --fps | --threads | --bandwidth | --screen | --ticks | --name | -e) words= ;;
    *) [[ $word == -* ]] || return 0 ;;
    esac
    if [[ $word == -* ]]; then
        words='--size --seed --scene --generate --pour --resume --materials --tick-rate --fps
            --threads --glyphs --color --bandwidth --paused --restricted --script -e --record --demo
            --screensaver --show-keys --headless --screen --ticks -o --output --stats
            --host --join --name --watch --allow --invite --rooms --close
            --puzzle --solution --list-puzzles
            --list-scenes --list-demos --list-materials -h --help --version'
    fi
    [[ $option == --puzzle ]] || compopt +o default
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _scree scree

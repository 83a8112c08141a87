# shellcheck shell=bash
# Bash completion for xpsc. It asks the command itself, so it knows every option.

_xpsc() {
    local program=$1 word=$2 previous=$3 choices=
    if [ "$COMP_CWORD" = 1 ] || [ "${COMP_WORDS[1]}" = help ]; then
        choices="$("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([^ ]*\).*/\1/p') --help --version"
    else
        local options
        options=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null |
            sed -En 's/^  (-., |    )(--[a-z0-9-]+( [^ ]+)?).*/\2/p')
        if [[ $word == -* && $word != -[0-9]* ]]; then
            choices=$(cut -d ' ' -f 1 <<<"$options")
        elif [[ $previous == --* ]]; then
            choices=$(awk -v option="$previous" '$1 == option && gsub(/\|/, " ", $2) { print $2 }' \
                <<<"$options")
        fi
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -o bashdefault -F _xpsc xpsc

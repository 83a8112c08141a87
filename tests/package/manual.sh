#!/bin/bash
# Help, manual pages, completion and the documents agree with the options that really parse.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
[ -z "${XPSC_LAUNCHER:-}" ] || skip "a cross build has no manual pages"
# shellcheck source=tools/xpsc.bash
. "$XPSC_SOURCE/tools/xpsc.bash"

# completed WORD...: what completion offers for the last word.
completed() {
    COMP_WORDS=(xpsc "$@")
    COMP_CWORD=$#
    _xpsc "$XPSC" "${COMP_WORDS[COMP_CWORD]}" "${COMP_WORDS[COMP_CWORD - 1]}"
    echo "${COMPREPLY[*]}"
}

equal "$(completed mi)" migrate
equal "$(completed migrate --to "")" "legacy vc"
equal "$(completed migrate --in)" --in-place

for command in $(sed -n 's/^COMMAND(\(.*\))$/\1/p' "$XPSC_SOURCE/tools/commands.def" | xargs); do
    page=$XPSC_BUILD/tools/man/xpsc-$command.1
    expect 0 "$command" --help
    mv out help
    has "$XPSC_BUILD/tools/man/xpsc.1" "xpsc\\-$command"
    has "$page" ".SH EXAMPLES"
    offered=" $(completed "$command" --) "
    [[ $offered == *" --help "* ]] || fail "nothing completes for $command"

    for option in $offered; do
        grep -F '\fB' "$page" | grep -qF -- "${option//-/\\-}" || fail "$page lacks $option"
        expect 0 "$command" "$option" 1 --help
    done

    # Every option that an example or the manual uses with this command exists.
    while read -r option; do
        [[ $offered == *" $option "* ]] || fail "xpsc $command has no $option"
    done < <(cat help "$XPSC_SOURCE/README.md" "$XPSC_SOURCE"/docs/*.md |
        grep -oE "xpsc $command [^|\`#&;]*" | grep -oE ' --[a-z][a-z0-9-]*' | sort -u || true)
done

# Every link between the documents leads somewhere.
for document in "$XPSC_SOURCE/README.md" "$XPSC_SOURCE"/docs/*.md; do
    while read -r link; do
        [ -e "${document%/*}/$link" ] || fail "$document links to $link"
    done < <(grep -oE '\]\([^)#:]+[)#]' "$document" | sed 's/^..//; s/.$//' || true)
done

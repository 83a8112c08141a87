#!/bin/bash
# The pictures in the manual are what the recipes' examples draw today.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"

# One word or number on each line, so that numbers can differ in their last digit.
tokens() {
    grep -oE -- '-?[0-9]+(\.[0-9]+)?|[A-Za-z]+' "$1"
}

for example in 06-hermite 07-volumes 08-handles 09-ribbon; do
    program "docs/examples/$example" >drawn.svg
    paste <(tokens drawn.svg) <(tokens "$XPSC_SOURCE/docs/images/${example#*-}.svg") |
        awk -F '\t' '$1 != $2 && !($1 ~ /\./ && $2 ~ /\./ && ($1 - $2) ^ 2 < 0.0004) { bad = 1 }
            END { exit bad }' || fail "docs/images/${example#*-}.svg is not what $example draws"
done

# One enter and one leave, though the visitor passes through several boxes.
equal "$(grep -cE '>(enter|leave)<' "$XPSC_SOURCE/docs/images/volumes.svg")" 2

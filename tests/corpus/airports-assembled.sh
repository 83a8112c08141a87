#!/bin/bash
# Real airports are listed and assembled as awk counts them, and come back from edits that are undone.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
needs_corpus
! on_windows || skip "the program's output is text there"

# shellcheck disable=SC2016 # It is for awk.
count='function flush(  i, n) {
        for (i = 1; i <= edges; i++) n += from[i] in node && to[i] in node
        if (line) print line, id, stands + 0, nodes + 0, n + 0
        stands = nodes = edges = 0
        split("", node)
    }
    $1 == 99 { exit }
    $1 == 1 || $1 == 16 || $1 == 17 { flush(); line = NR; id = $5 }
    $1 == 15 || $1 == 1300 { stands++ }
    $1 == 1201 { nodes++; node[$5] }
    $1 == 1202 || $1 == 1206 { from[++edges] = $2; to[edges] = $3 }
    END { flush() }'

for file in "$XPSC_CORPUS"/apt/*; do
    tr -d '\r' <"$file" | awk "$count" >expected
    [ -s expected ] || continue
    program tests/bench/airport assemble "$file" | diff - expected
    program tests/bench/airport list "$file" | diff - <(cut -d ' ' -f 1,2 expected)
    read -r _ id _ <expected
    program tests/bench/airport undo "$file" "$id" | cmp - "$file"
done

#!/bin/bash
# Every real apt.dat comes back from apz exactly, in both encodings and in other spellings.
# shellcheck source=tests/cli/common.bash
. "$(dirname "$0")/../cli/common.bash"
needs_corpus
built_with LIBZSTD || skip "libzstd is left out"

trip() {
    xpsc convert -q "$1" -fo packed.dat.apz
    xpsc convert -q packed.dat.apz -fo back.dat
    cmp "$1" back.dat
}

spellings=('s/\r*$/\r/' 's/ /\t /g' 's/(\.[0-9]{6})[0-9]*/\1/g' 's/\.[0-9]+/&05/g')
turn=0
for file in "$XPSC_CORPUS"/apt/*.dat; do
    echo "$file"
    trip "$file"
    xpsc migrate -q --to vc "$file" -fo vc.dat
    trip vc.dat
    # Each spelling gets a part of every file, and the lines of every other file end in CR alone.
    script=
    for i in 0 1 2 3; do
        script+="$((1 + 50 * i))~200,+49${spellings[i]};"
    done
    sed -E "$script" "$file" | if ((turn++ % 2)); then tr '\n' '\r'; else cat; fi >respelled.dat
    trip respelled.dat
done

#!/bin/bash
# Every real apt.dat is copied byte for byte, plain and packed.
# shellcheck source=tests/cli/common.bash
. "$(dirname "$0")/../cli/common.bash"
needs_corpus

for file in "$XPSC_CORPUS"/apt/*.dat; do
    expect 0 convert --force "$file" -o copy.dat.gz
    expect 0 convert --force copy.dat.gz -o copy.dat
    cmp "$file" copy.dat
done

#!/bin/bash
# The sizes that xpsc stats --packed gives are those of real apz files.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
needs jq
built_with LIBZSTD || skip "built without libzstd"

expect 0 stats "$DATA/sample.dat" --packed --json
for to in legacy vc; do
    xpsc migrate -q --to "$to" "$DATA/sample.dat" -o "$to.dat.apz"
    equal "$(jq ".total.$to.packed_bytes" out)" "$(wc -c <"$to.dat.apz")"
done
expect 0 stats "$DATA/sample.dat" --packed
equal "$(awk '/^apz/ { gsub(/,/, ""); print $4, $NF }' out)" "$(wc -c <legacy.dat.apz) no"

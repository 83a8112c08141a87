#!/bin/bash
# Published scenery equals its migrated, optimised, packed and refitted forms, but not an edited one.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
needs_corpus

same() {
    expect 0 diff --quiet "$@"
    equal "$(cat out)" ""
}

for file in "$XPSC_CORPUS"/apt/*.dat "$XPSC_CORPUS"/dsf/*.dsf "$XPSC_CORPUS"/made/{every,seven}*.dsf; do
    [[ $file != *damaged* ]] || continue
    packing=gzip
    if [[ $file == *.dsf ]] && built_with LIBARCHIVE && built_with LIBLZMA; then packing=7z; fi
    expect 0 migrate --force --to vc --tidy "$file" -o migrated
    same "$file" migrated
    expect 0 optimize --force --compress none "$file" -o optimised
    same "$file" optimised
    expect 0 convert --force --format "$([[ $file == *.dsf ]] && echo dsf || echo apt)" --compress $packing "$file" -o packed
    same "$file" packed
    expect 0 optimize --force --compress none --tolerance 0.05 "$file" -o refitted
    same --tolerance 0.05 "$file" refitted
done

world=$XPSC_CORPUS/world/apt.dat.gz
expect 0 migrate --to vc "$world" -o vc.dat
same "$world" vc.dat

# One control among a million, moved by 1e-8 degrees of latitude.
awk '$1 == 117 && ++seen == 600000 { $2 = sprintf("%.8f", $2 + 1e-8) } 1' vc.dat >moved.dat
expect 1 diff "$world" moved.dat
has out "0 added, 0 removed, 1 changed; the greatest movement is 0.0011 m"

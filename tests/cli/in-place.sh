#!/bin/bash
# Whatever happens during --in-place, the file is the old one or the whole new one.
# shellcheck source=tests/cli/common.bash
. "$(dirname "$0")/common.bash"
# shellcheck source=tests/cli/in-place.bash
. "$XPSC_SOURCE/tests/cli/in-place.bash"

# Permissions, and symbolic links to the file, survive.
fresh
chmod 640 pack/apt.dat
ln -s pack/apt.dat link
ln -s link link-to-link
expect 0 migrate --to vc link-to-link --in-place --no-backup
[[ -L link && -L link-to-link ]]
cmp new pack/apt.dat
equal "$(stat -c %a pack/apt.dat) $(listing)" "640 apt.dat"

# The output may be the input, under any name.
fresh
expect 1 migrate --to vc pack/apt.dat -o pack/../pack/apt.dat
untouched
expect 0 migrate --to vc pack/apt.dat -o link --force
cmp new pack/apt.dat
expect 0 migrate --to legacy - -o pack/apt.dat --force <./link
untouched

# The disk is full at the start, in the middle and just before the end.
for kibibytes in 1 150 $((($(wc -c <new) - 1) / 1024)); do
    (
        ulimit -f "$kibibytes"
        expect 1 "${in_place[@]}"
    )
    has err "cannot write"
    untouched
done

# A signal ends a command that is waiting for its input. ThreadSanitizer keeps a signal from its
# handler until fread() returns, which here is never.
if [[ ${CFLAGS:-} != *-fsanitize=thread* ]]; then
    mkfifo pipe
    timeout --signal=KILL 60 "$XPSC" migrate --to vc - -o pack/out <pipe &
    exec 3>pipe
    head -c 200000 old >&3
    kill -TERM $!
    status=0
    wait $! || status=$?
    exec 3>&-
    equal "$status" 143
    untouched
fi

# Of two runs at once, the one that would undo the other's work is refused.
for _ in {1..5}; do
    fresh
    xpsc optimize -q pack/apt.dat --in-place --no-backup 2>err &
    migrated=0 optimized=0
    xpsc "${in_place[@]}" -q --no-backup 2>>err || migrated=$?
    wait $! || optimized=$?
    [ $((migrated + optimized)) = 0 ] || has err "[input-changed]"
    [ $migrated != 0 ] || grep -q '^117 ' pack/apt.dat || fail "the migration was lost"
    [ $optimized != 0 ] || lacks pack/apt.dat "  "
done

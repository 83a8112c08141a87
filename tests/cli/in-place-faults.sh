#!/bin/bash
# A failure or a signal at each call on a file leaves the old file or the whole new one.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
[ "$(uname)" = Linux ] || skip "meddling with the calls needs Linux"
# shellcheck source=tests/cli/in-place.bash
. "$XPSC_SOURCE/tests/cli/in-place.bash"
$CC -shared -fPIC -o meddler.so "$XPSC_SOURCE/tests/cli/meddler.c" -ldl

# meddled SETTING...: run it on a fresh copy, and set `status`.
meddled() {
    fresh
    touch -d '2020-01-01 12:00:00.123456789' pack/apt.dat # A new file would be read more often.
    status=0
    { env --default-signal=INT "$@" LD_PRELOAD="$PWD/meddler.so" \
        ASAN_OPTIONS="${ASAN_OPTIONS:-}:verify_asan_link_order=0" \
        "$XPSC" "${in_place[@]}" --jobs 1 || status=$?; } 2>err
}

for plain in 0 1; do
    # The data is synced before it takes the name, and the folder afterwards.
    rm -f calls
    meddled MEDDLE_PLAIN=$plain MEDDLE_LOG=calls
    cmp new pack/apt.dat
    whole
    [[ $(grep -v read calls | xargs) =~ write\ fsync\ (link\ linkat\ |rename\ fsync\ )rename\ fsync$ ]] ||
        fail "the calls were: $(xargs <calls)"
    renaming=$(grep -n rename calls | tail -n 1 | cut -d: -f1)

    # Every call is a moment, but of a long run of reads or writes the first few stand for all.
    while read -r moment; do
        meddled MEDDLE_PLAIN=$plain MEDDLE_AT="$moment"
        whole
        if cmp -s new pack/apt.dat; then equal $status 0; else equal $status 1; fi

        signal=$((moment % 2 ? 2 : 15))
        meddled MEDDLE_PLAIN=$plain MEDDLE_AT="$moment" MEDDLE_SIGNAL=$signal
        equal $status $((128 + signal))
        lacks err error
        whole

        # What another program saves meanwhile stays. Only in the instant of the rename itself is it
        # too late to notice, and then the backup has it, unless that had to be a copy.
        meddled MEDDLE_PLAIN=$plain MEDDLE_AT="$moment" MEDDLE_SAVE=pack/apt.dat
        if [ "$moment" -ne "$renaming" ] && [ "$(sed -n "${moment}p" calls)" != linkat ]; then
            equal "$(tail -n 1 pack/apt.dat)" "# saved"
            [ $status = 0 ] || has err "[input-changed]"
        elif [ $plain = 0 ]; then
            equal "$(tail -n 1 pack/apt.dat.bak)" "# saved"
        fi

        # SIGKILL allows no cleaning. A nameless file needs none, but for the instant before the
        # rename, when it is whole and has a temporary name.
        meddled MEDDLE_PLAIN=$plain MEDDLE_AT="$moment" MEDDLE_SIGNAL=9
        equal $status 137
        if [ $plain = 1 ] || [ "$(sed -n "${moment}p" calls)" = rename ]; then
            rm -f pack/.xpsc-*.tmp
        fi
        whole
    done < <(awk '!/^(read|write)$/ { split("", seen) } ++seen[$0] <= 4 { print NR }' calls)
done

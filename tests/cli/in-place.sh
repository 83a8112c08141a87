#!/bin/bash
# Whatever happens during --in-place, the file is the old one or the whole new one.
# shellcheck source=tests/cli/common.bash
. "$(dirname "$0")/common.bash"
[ -z "${XPSC_LAUNCHER:-}" ] || skip "signals and permissions need a native build"
needs timeout

# Large enough to take several reads and writes.
{
    rows "I / 1200"
    for _ in {1..40}; do sed '1,2d;/^99/d' "$DATA/sample.dat"; done
    echo 99
} >old
expect 0 migrate --to vc old -o new
in_place=(migrate --to vc pack/apt.dat --in-place)

fresh() {
    rm -rf pack
    mkdir pack
    cp old pack/apt.dat
}

listing() {
    find pack -mindepth 1 -printf '%f\n' | sort | xargs
}

untouched() {
    cmp old pack/apt.dat
    equal "$(listing)" apt.dat
}

whole() {
    cmp -s old pack/apt.dat || { cmp new pack/apt.dat && cmp old pack/apt.dat.bak; }
    [ ! -e pack/apt.dat.bak ] || cmp old pack/apt.dat.bak
    [[ $(listing) =~ ^apt.dat( apt.dat.bak)?$ ]] || fail "left behind: $(listing)"
}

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

[ "$(uname)" = Linux ] || exit 0
$CC -shared -fPIC -o meddler.so "$XPSC_SOURCE/tests/cli/meddler.c" -ldl

# meddled SETTING...: run it on a fresh copy, and set `status`.
meddled() {
    fresh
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
    [[ $(xargs <calls) =~ write\ (read\ )*fsync\ (link\ linkat\ |rename\ fsync\ )rename\ fsync$ ]] ||
        fail "the calls were: $(xargs <calls)"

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

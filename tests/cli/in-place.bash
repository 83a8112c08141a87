# shellcheck shell=bash
# Shared by the tests of --in-place: the files "old" and "new", and what may be left in "pack".
[ -z "${XPSC_LAUNCHER:-}" ] || skip "signals and permissions need a native build"
needs timeout

# Large enough to take several reads and writes.
{
    rows "I / 1200"
    for _ in {1..40}; do sed '1,2d;/^99/d' "$DATA/sample.dat"; done
    echo 99
} >old
expect 0 migrate --to vc old -o new
# shellcheck disable=SC2034 # The tests use it.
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

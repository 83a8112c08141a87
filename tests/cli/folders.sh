#!/bin/bash
# The walk, through info, stats and migrate.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
needs jq

paths() {
    jq -r '[.files[].path] | join(" / ")' out
}

nav="packs/b/Earth nav data"
mkdir -p "$nav/+40-010" packs/a elsewhere empty
cp "$DATA/sample.dat" "$nav/APT.DAT"
cp "$DATA/+47-009.dsf" "$nav/+40-010/+47-009.DSF"
gzip <"$DATA/sample.dat" >packs/a/apt.dat.gz
cp "$DATA/sample.dat" elsewhere/apt.dat
rows "A / 1000 / ATCFILE / CONTROLLER / NAME Test / 99" >"$nav/atc.dat"
echo "not scenery" | tee packs/readme.txt >"$nav/._APT.DAT"
cp "$DATA/sample.dat" packs/a/apt.dat.bak
mkfifo packs/a/pipe.dat
ln -s .. packs/a/loop
ln -s b packs/alias
# Wine shows links to folders as links, but links to files as plain files, and broken ones not at all.
on_windows || ln -s "Earth nav data/APT.DAT" packs/b/Alias.dat
ln -s ../elsewhere packs/c
ln -s nowhere packs/broken

found="packs/a/apt.dat.gz / $nav/+40-010/+47-009.DSF / $nav/APT.DAT / packs/c/apt.dat"
for command in info stats; do
    expect 0 "$command" --json packs
    equal "$(paths)" "$found"
    equal "$(jq .total.airports out)" 3
    expect 0 "$command" --json packs/c/ - packs/a/apt.dat.bak <"$DATA/sample.dat"
    equal "$(paths)" "packs/c/apt.dat / <stdin> / packs/a/apt.dat.bak"
    expect 1 "$command" empty
    has err "[no-scenery]"
    expect 1 "$command" "$nav/atc.dat"
    has err "[not-scenery]"
done

# Migrating mirrors the layout and the compression, and comes back.
expect 0 migrate --to vc packs --dry-run -o mirror
has err "4 files would change"
absent mirror
expect 0 migrate --to vc packs -o deep/mirror --verify
equal "$(cd deep/mirror && find . -type f | sort)" "$(rows "${found//packs/.}")"
cmp "deep/mirror/b/Earth nav data/APT.DAT" "$DATA/sample.vc.dat"
gzip -dc deep/mirror/a/apt.dat.gz | cmp - "$DATA/sample.vc.dat"
expect 1 migrate --to vc packs -o deep/mirror
has err "4 failed"
expect 0 migrate --to vc packs -o deep/mirror --force
expect 2 migrate --to vc packs -o -
expect 1 migrate --to vc packs -o packs/readme.txt

cp "$DATA/sample.dat" deep/mirror/legacy.dat
expect 0 migrate --to legacy deep/mirror --in-place
has err "4 files changed, 1 with nothing to migrate"
cmp deep/mirror/c/apt.dat "$DATA/sample.dat"
cmp deep/mirror/c/apt.dat.bak "$DATA/sample.vc.dat"
cmp "deep/mirror/b/Earth nav data/+40-010/+47-009.DSF" "$DATA/+47-009.dsf"
absent deep/mirror/legacy.dat.bak

# Bad files are named, the rest are done, and nothing depends on the number of threads.
head -c 500 "$DATA/+47-009.dsf" >packs/a/cut.dsf
: >packs/a/apt.dat
on_windows || ln -s nowhere packs/a/gone.dsf
for copy in $(seq 30); do
    sed "s/^99/77$copy unknown\n&/" "$DATA/sample.dat" >"packs/a/odd$copy.dat"
done
for command in info stats "stats --json --by airport" "stats --html" "migrate --to vc -n"; do
    read -ra words <<<"$command"
    expect 1 "${words[@]}" --jobs 1 packs
    has err packs/a/cut.dsf
    has err "[empty-file]"
    on_windows || has err packs/a/gone.dsf
    has err "[unknown-row]"
    cat out err >alone
    expect 1 "${words[@]}" --jobs 8 packs
    cat out err | cmp - alone
done
expect 1 migrate --to vc packs -o partial
absent partial/a/cut.dsf
cmp partial/c/apt.dat "$DATA/sample.vc.dat"

# A folder's packed files are found, under every name that xpsc gives them.
mkdir packed
expect 0 convert "$DATA/+47-009.dsf" -o packed/+47-009.dsf.gz
gzip <"$DATA/sample.dat" >packed/apt.dat.7z
expect 0 info --json packed
equal "$(paths)" "packed/+47-009.dsf.gz / packed/apt.dat.7z"

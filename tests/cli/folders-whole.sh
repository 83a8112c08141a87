#!/bin/bash
# Rewriting a pack: --whole-pack, an output inside the input, and running a command twice.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
! on_windows || skip "Wine does not show symbolic links as they are"

nav="p/Earth nav data"
mkdir -p "$nav/+40-010" p/textures shared
cp "$DATA/sample.dat" "$nav/apt.dat"
cp "$DATA/+47-009.dsf" "$nav/+40-010/"
gzip -1 <"$DATA/sample.dat" >p/old.dat.gz
echo grass >p/textures/grass.dds
echo hut >shared/hut.obj
ln -s grass.dds p/textures/lawn.dds
ln -s textures p/art
ln -s ../shared p/objects
ln -s .. p/textures/loop
ln -s .. p/up
mkfifo p/pipe

files() {
    (cd "$1" && find . ! -type d | sort | sed 's|^./||' | paste -sd,)
}

scenery="Earth nav data/+40-010/+47-009.dsf,Earth nav data/apt.dat"
whole="$scenery,art/grass.dds,art/lawn.dds,objects/hut.obj,old.dat.gz,textures/grass.dds,textures/lawn.dds"
for command in "migrate --to vc" optimize; do
    read -ra words <<<"$command"
    expect 0 "${words[@]}" p --whole-pack --dry-run -o p/out
    has err "other files to copy: 5"
    absent p/out
    for _ in 1 2; do
        expect 0 "${words[@]}" p --whole-pack -o p/out --force
        has err "p/up: warning"
        equal "$(files p/out)" "$whole"
    done
    equal "$(cat p/out/art/lawn.dds p/out/objects/hut.obj | xargs)" "grass hut"
    rm -r p/out
    expect 2 "${words[@]}" p --whole-pack --in-place
    expect 2 "${words[@]}" "$nav/apt.dat" --whole-pack -o lone
done
rm p/up
for _ in 1 2; do
    expect 0 migrate --to vc p -o p/out --force
    equal "$(files p/out)" "$scenery,old.dat.gz"
done
rm -r p/out

# What cannot be read is named, and the rest is still done.
ln -s self p/self
head -c 500 "$DATA/+47-009.dsf" >p/cut.dsf
expect 1 optimize p --whole-pack -o partial
has err "p/self: error"
has err "2 failed"
equal "$(files partial)" "$whole"
rm p/self p/cut.dsf

# A second run touches nothing, with backups or without.
state() {
    find p -type f -printf '%p %i %T@\n' | sort
}
for command in "migrate --to legacy" "migrate --to vc" optimize; do
    read -ra words <<<"$command"
    before=$(state)
    [ "$command" = "migrate --to legacy" ] || { expect 0 "${words[@]}" p --in-place && before=$(state); }
    for input in p p/old.dat.gz "$nav/+40-010/+47-009.dsf"; do
        expect 0 "${words[@]}" "$input" --in-place
        expect 0 "${words[@]}" "$input" --in-place --no-backup
    done
    equal "$(state)" "$before"
done
cmp "$nav/apt.dat.bak" "$DATA/sample.dat"
cmp "$nav/apt.dat.bak.2" "$DATA/sample.vc.dat"

#!/bin/bash
# What is easily lost on another system: binary pipes, names in any script, atomic replacement.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
export LC_ALL=C.UTF-8 # Wine translates names by it.

listing() {
    (cd "$1" && find . -mindepth 1 | LC_ALL=C sort | cut -c3- | xargs)
}

# A stream in text mode would stop at Ctrl-Z, and change the line ends.
printf 'I\r\n1200\r\n# \032 \377\n1 0 0 0 XPSC Test\r\n99\n' >mixed.dat
xpsc migrate -q --to vc - -o - < <(cat mixed.dat) | xpsc migrate -q --to legacy - -o - |
    cmp - mixed.dat
xpsc migrate -q --to vc - -o - --verify < <(gzip <"$DATA/sample.dat") | cmp - "$DATA/sample.vc.dat"
xpsc migrate -q --to vc - -o - --compress gzip < <(cat "$DATA/+47-009.dsf") | gzip -d |
    xpsc migrate -q --to legacy - -o - | cmp - "$DATA/+47-009.dsf"
expect 0 measure "$DATA/sample.dat"
lacks out $'\r'

# No single code page has all of these letters, and the last takes two UTF-16 units.
pack="Zürich 東京 Ελλάδα 🛫"
mkdir "$pack"
cat "$DATA/sample.dat" >"$pack/Ñ.dat"
expect 0 migrate --to vc "$pack" -o "копия/$pack"
cmp "копия/$pack/Ñ.dat" "$DATA/sample.vc.dat"
expect 0 info --json "копия"
has out "копия/$pack/Ñ.dat"
expect 1 info "$pack/ß.dat"
has err "$pack/ß.dat: error: cannot open it: there is no such file"

# Longer than the 260 characters at which Windows usually stops.
deep=$(printf 'a folder with a name of some length %s/' {1..9})
expect 0 migrate --to vc "$pack" -o "$deep"
expect 0 migrate --to legacy "$deep/Ñ.dat" --in-place
cmp "$deep/Ñ.dat" "$DATA/sample.dat"

# The old file is replaced, never written over: a second name for it still has the old bytes.
mkdir pack
cat "$DATA/sample.dat" >pack/apt.dat
ln pack/apt.dat witness
expect 0 migrate --to vc pack/apt.dat --in-place --verify
cmp pack/apt.dat "$DATA/sample.vc.dat"
cmp pack/apt.dat.bak "$DATA/sample.dat"
cmp witness "$DATA/sample.dat"
expect 0 migrate --to legacy pack/apt.dat --in-place
cmp pack/apt.dat "$DATA/sample.dat"
cmp pack/apt.dat.bak "$DATA/sample.dat"
cmp pack/apt.dat.bak.2 "$DATA/sample.vc.dat"
equal "$(listing pack)" "apt.dat apt.dat.bak apt.dat.bak.2"
rm pack/apt.dat.bak*

# It may still be open, as the input.
expect 0 extract pack/apt.dat --airport XPSC -o extracted.dat
expect 0 extract pack/apt.dat --airport XPSC -o pack/apt.dat --force
cmp pack/apt.dat extracted.dat
[ ! pack/apt.dat -ef witness ] || fail "the file was written over"
equal "$(listing pack)" apt.dat

# A failure leaves it as it was, and leaves nothing else.
gzip <"$DATA/sample.dat" | head -c -20 >cut.gz
expect 1 migrate --to vc cut.gz -o pack/apt.dat --force
cmp pack/apt.dat extracted.dat
equal "$(listing pack)" apt.dat

# A name that is taken while the command works is not replaced.
{
    rows "I / 1200"
    for _ in {1..200}; do sed '1,2d;/^99/d' "$DATA/sample.dat"; done
} >unfinished.dat
expect 1 migrate --to vc - -o pack/late.dat < <(
    cat unfinished.dat
    echo mine >pack/late.dat
    echo 99
)
has err "[output-exists]"
equal "$(cat pack/late.dat) $(listing pack)" "mine apt.dat late.dat"

#!/bin/bash
# xpsc migrate on apt.dat: results, outputs, and every way to fail without harm.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"

cat "$DATA/sample.dat" >apt.dat
expect 0 migrate --to vc apt.dat -o vc.dat --verify
cmp vc.dat "$DATA/sample.vc.dat"
has err "do not load V/C files"
has err "xpsc migrate --to legacy vc.dat"
expect 0 migrate --to legacy vc.dat -o -
cmp out apt.dat
lacks err "do not load"

# Pipes and gzip, which is recognised by content and chosen by name.
gzip <apt.dat | xpsc migrate -q --to vc --verify - -o - | cmp - vc.dat
expect 0 migrate --to vc apt.dat -o vc.dat.gz --verify
gzip -dc vc.dat.gz | cmp - vc.dat
expect 0 migrate --to legacy --in-place --no-backup vc.dat.gz
gzip -dc vc.dat.gz | cmp - apt.dat
absent vc.dat.gz.bak

expect 0 migrate --to vc apt.dat --dry-run -o none.dat
has err "would migrate"
absent none.dat

# Nothing is replaced unasked, and the oldest backup never is.
expect 1 migrate --to legacy apt.dat -o vc.dat
has err "[output-exists]"
cmp vc.dat "$DATA/sample.vc.dat"
expect 0 migrate --to vc apt.dat --in-place
cmp apt.dat vc.dat
cmp apt.dat.bak "$DATA/sample.dat"
expect 0 migrate --to legacy apt.dat --in-place
cmp apt.dat "$DATA/sample.dat"
expect 0 migrate --to vc apt.dat --in-place --force
expect 0 migrate --to legacy apt.dat --in-place --force
cmp apt.dat.bak "$DATA/sample.dat"
cmp apt.dat.bak.2 vc.dat
cmp apt.dat.bak.4 vc.dat

cp apt.dat ./-35-057.dat
expect 0 migrate --to vc -35-057.dat -o -35-058.dat
cmp ./-35-058.dat vc.dat

expect 2 migrate apt.dat -o x.dat
expect 2 migrate --to new apt.dat -o x.dat
expect 2 migrate --to vc apt.dat
expect 2 migrate --to vc apt.dat -o x.dat --in-place
expect 2 migrate --to vc - --in-place
expect 2 migrate --to vc apt.dat -o x.dat --nonsense

# refused FILE TEXT...: migrating fails with these words, and leaves things as they were.
refused() {
    local file=$1 text
    shift
    cp "$file" before
    mkdir results
    expect 1 migrate --to vc "$file" -o results/apt.dat
    for text; do has err "$text"; done
    rmdir results
    expect 1 migrate --to vc "$file" --in-place
    cmp "$file" before
    absent "$file.bak"
}

head="I / 1200 x / 1 0 0 0 TEST Test / 120 L"
rows "$head / 111 1 1 / 117 1 2 / 115 2 2" >one.dat
refused one.dat "one.dat:6:1: error: 1 control" "add a second" "[control-count]"
rows "$head / 111 1 1 / 117 1 2 / 117 1 2 / 117 1 2 / 115 2 2" >three.dat
refused three.dat "three.dat:6:1: error: 3 controls" "leave exactly two"
rows "$head / 111 1 1 / 117 1 2 / 117 1 2 / 116 2 2 3 3" >mixed.dat
refused mixed.dat "mixed.dat:8:1: error:" "[mixed-chain]"
rows "$head / 111 1 1.2.3 / 115 2 2" >number.dat
refused number.dat "number.dat:5:7: error: '1.2.3'" "[bad-number]"
rows "$head / 111 10,5 20,25 / 115 2 2" >comma.dat
refused comma.dat "comma.dat:5:5: error: '10,5'" "decimal comma"
gzip <apt.dat >whole.gz
head -c 1500 whole.gz >cut.dat.gz
refused cut.dat.gz "cut short" "[truncated-gzip]"
grep -Eq '^cut.dat.gz:[0-9]+: error' err
echo "Dear all," >letter.dat
refused letter.dat "letter.dat:1:1: error: this is not" "[not-scenery]"
{ printf '%s\n' '{\rtf1\ansi' && sed 's/$/\\/' apt.dat; } >rich.dat
refused rich.dat "this is rich text" "save it as plain text"
sed -E 's/ +/;/g; 1s/$/;;;/' apt.dat >sheet.dat
refused sheet.dat "this is a spreadsheet's CSV"
echo '<!DOCTYPE html><title>apt.dat</title><svg></svg>' >page.dat
refused page.dat "this is a web page"

expect 1 migrate --to vc missing.dat -o x.dat
has err "missing.dat: error: cannot open it"
if [ -z "${XPSC_LAUNCHER:-}" ] && [ -w /dev/full ]; then
    expect 1 migrate --to vc apt.dat -o /dev/full
    has err "the disk is full"
    (
        ulimit -f 2
        expect 1 migrate --to vc apt.dat -o large.dat
    )
    has err "[disk-full]"
    absent large.dat
fi

# Repeats of a warning are capped and counted; --strict makes the first an error.
{
    rows "I / 1200 x / 1 0 0 0 TEST Test"
    seq 2000 2024
} >odd.dat
expect 0 migrate --to vc odd.dat -o -
cmp out odd.dat
equal "$(grep -c 'warning:' err)" 10
has err "15 more of [unknown-row]"
expect 1 migrate --to vc --strict odd.dat -o strict.dat
absent strict.dat

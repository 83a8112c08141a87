#!/bin/bash
# xpsc stats: its figures against real files, and its outputs.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
needs jq

cp "$DATA/sample.dat" "$DATA/sample.vc.dat" .
cp "$DATA/+47-009.dsf" tile.dsf
total() {
    jq -c ".total | $1" out
}

# Sizes are those of real files.
for file in sample.dat sample.vc.dat tile.dsf; do
    expect 0 stats --json "$file"
    equal "$(jq -c '.files[0] | del(.path)' out)" "$(total .)"
    equal "$(total '[.storage.rows[].bytes, .storage.atoms[].bytes] | add')" "$(wc -c <"$file")"
    for to in legacy vc; do
        equal "$(total ".$to.bytes")" "$(xpsc migrate -q --to "$to" "$file" -o - | wc -c)"
    done
    expect 0 stats --json --optimized - <"$file"
    equal "$(total .optimized.bytes)" "$(xpsc optimize -q "$file" -o - | wc -c)"
done

expect 0 stats --json sample.dat sample.vc.dat
equal "$(jq '.files | map({classes, segments, legacy, vc}) | unique | length' out)" 1
equal "$(jq '.files[0].vc.flag_bytes' out)" "$((4 * $(grep -c '^117' sample.vc.dat)))"
expect 0 stats --json tile.dsf --each-pool
equal "$(total '[.kinds[].name]')" '["road","polygon","tile"]'
equal "$(total '.storage.planes[] | select(.name == "PO32 0, plane 3").bytes')" \
    "$(total .legacy.flag_bytes)"
equal "$(total '.roads | .vc_points - .shipping_points == .quadratics and .quadratics > 0')" true

# CSV has the rows of the JSON.
for by in file airport kind; do
    xpsc stats sample.dat tile.dsf --by "$by" --json | jq -r '.groups |
        (.[0] | [paths(scalars) | join(".")]), (.[] | [.. | scalars]) | join(",")' >expected
    expect 0 stats sample.dat tile.dsf --by "$by" --csv
    cmp out expected
done

program docs/examples/10-storage sample.dat tile.dsf >example
xpsc stats sample.dat tile.dsf --by kind --json |
    jq -r '.groups[] | "\(.name): \(.legacy.points) points, \(.vc.points) in V/C"' | cmp - example

# The table fits, and ranks.
for width in 40 57 80 132; do
    for by in "" --by=file --by=airport; do
        COLUMNS=$width expect 0 stats sample.dat "$PWD/tile.dsf" ${by:+"$by"}
        equal "$(awk -v width="$width" 'length > width || /[^ -~]| $/' out)" ""
    done
done
expect 0 stats sample.dat --details
grep -Eq '^non-split .* \+50.0% +\+50% +\|#+$' out
equal "$(grep -Ec '^line .* -50% ' out)" 2
rows "I / 1200 / 1 0 0 0 FLAT Flat / 1 0 0 0 LOSS Loss / 120 / 111 1 1 / 112 2 2 2 3 / 115 3 3" >three.dat
rows "1 0 0 0 GAIN Gain / 120 / 112 1 1 1 2 / 112 2.5 2 2 3 / 111 2.5 2 / 112 2.5 2 3 2 / 116 3 3 3 4 / 99" \
    >>three.dat
expect 0 stats three.dat --by airport --top 1
equal "$(grep -Eo '^(Largest [a-z]+|LOSS|GAIN|FLAT)' out)" "$(rows "Largest losses / LOSS / Largest gains / GAIN")"
expect 0 stats three.dat --by airport --top 1 --all
has out FLAT

# The answer fits one screen, and says what X-Plane loads.
for files in sample.dat tile.dsf; do
    COLUMNS=80 expect 0 stats "$files"
    [ "$(wc -l <out)" -le 24 ] || fail "the report on $files has $(wc -l <out) lines"
    grep -Eq '^migrate to V/C .* no$' out
    grep -Eq '^optimize +not measured .* yes$' out
    equal "$(grep -Eo '^(line|non-split|split) ' out | xargs)" "line non-split split"
done

# Packs are ranked by size, and by what they could save.
mkdir -p packs/{large,small}/"Earth nav data"/+40-010
cp sample.dat "packs/small/Earth nav data/apt.dat"
for _ in 1 2 3; do sed '1,3d; $d' sample.dat; done | cat <(sed 3q sample.dat) - <(echo 99) >three.dat
xpsc optimize -q three.dat -o "packs/large/Earth nav data/apt.dat"
xpsc optimize -q tile.dsf -o "packs/large/Earth nav data/+40-010/+47-009.dsf"
expect 0 stats packs --by pack
equal "$(grep -Eo '^(large|small) ' out | xargs)" "large small small"
expect 0 stats packs --by pack --json
equal "$(jq -c '[.groups[] | .name, .could_save_bytes]' out)" \
    "[\"large\",0,\"small\",$(($(wc -c <sample.dat) - $(xpsc optimize -q sample.dat -o - | wc -c)))]"

# An installation's packs may be elsewhere.
mkdir -p "X-Plane/Custom Scenery"
mv packs/small "X-Plane/Custom Scenery"
rows "I / 1000 Version / SCENERY /  / SCENERY_PACK ../packs/large/ / SCENERY_PACK Custom Scenery/small/" \
    >"X-Plane/Custom Scenery/scenery_packs.ini"
expect 0 stats X-Plane --by pack --json
equal "$(jq -c '[.groups[].name]' out)" '["large","small"]'

# Names stay text.
printf 'I\n1200\n1 0 0 0 =1+1 \033[2J</script>"a,b" \351\n99\n' >odd.dat
expect 0 stats odd.dat --by airport
lacks out $'\033'
expect 0 stats odd.dat --by airport --csv
has out "'=1+1,\"\\u001b[2J</script>\"\"a,b\"\" é\",odd.dat,"
expect 0 stats odd.dat --by airport --json
equal "$(jq -r '.groups[0].title' out)" $'\033[2J</script>"a,b" é'

# Only a lone airport in a file that can be read again is drawn.
expect 0 stats sample.dat tile.dsf --html
has out '<div class="card picture"><svg'
expect 0 stats sample.dat sample.vc.dat --html
lacks out "card picture"
if ! on_windows; then # It has no /dev/fd.
    expect 0 stats <(cat sample.dat) --html
    lacks out "card picture"
fi

expect 0 stats sample.dat -o chart.svg
has chart.svg "claimed +50%"
expect 1 stats sample.dat -o chart.svg
expect 1 stats missing.dat -o never.json
absent never.json
expect 2 stats sample.dat --json --csv
expect 2 stats sample.dat --by runway
expect 2 stats sample.dat --top 1.5

#!/bin/bash
# What an airport means survives GeoJSON, and the edits that people make to it.
# shellcheck source=tests/cli/geojson.bash
. "$(dirname "$0")/geojson.bash"
sample=$DATA/sample.dat

rows_of() {
    grep -vE '^(#|[[:space:]]*$)' "$1"
}

# only CODES FILE: the rows whose codes match, with single blanks, as "a / b / c".
only() {
    awk -v codes="^($1)\$" '$1 ~ codes { $1 = $1; printf "%s%s", n++ ? " / " : "", $0 }' "$2"
}

# airport "a / b / c": make airport.dat with those rows.
airport() {
    rows "I / 1200 test / 1 10 0 0 XAMP Example / $1 / 99" >airport.dat
}

# Rounding, sorting and rewinding change no row.
for edits in "decimals(6)" "shuffle() rewind() restart()"; do
    # shellcheck disable=SC2086 # One argument for each edit.
    trip "$sample" $edits
    lacks err warning
    diff <(rows_of "$sample") <(rows_of back.dat)
done

# Moved or turned, chains keep their nodes and styles, and a runway its width.
shapes() {
    awk '$1 ~ /^11[1-6]$/ { printf "%s", $1; for (i = $1 % 2 ? 4 : 6; i <= NF; i++) printf " %s", $i; print "" }
        $1 == 100 { print $2 } $1 == 102 { print $6, $7 }' "$1"
}
for edit in "move(0.0000133,0)" "turn(30,-8.5,47.5)"; do
    trip "$sample" "$edit"
    diff <(shapes "$sample") <(shapes back.dat)
done

# Without `apt`, in any order, the properties rebuild the rows and their children.
trip "$sample" "drop('apt')" "shuffle()" "select(kind='version')" "delete()"
lacks err warning
equal "$(only '1202|1204|1301|100[0-9]|1101' back.dat)" "$(only '1202|1204|1301|100[0-9]|1101' "$sample")"
trip "$sample" "drop('apt','draw_order','parent')" "select(kind='route_node')" "shuffle()"
equal "$(grep -oE '^120[12]' back.dat | uniq | xargs)" "1201 1202"

children="105 1 2 3.0 0.00 0.00 0.00 0.00 / 1301 C airline aaa / 1402 trucks/fuel.obj / 1501 jetways/a b.obj"
airport "100 45.72 1 0 0.25 0 0 0 09 47.5012345 8.5 0 0 0 0 0 0 27 47.5034567 8.52 0 0 0 0 0 0 \
/ 105 1 2 3.0 0.00 0.00 0.00 0.00 / 102 H1 47.51 8.5 33.3 15.24 15.24 2 0 0 0.25 0 \
/ 1300 47.5 8.5 90 gate jets A1 / 1301 C airline aaa / 1400 47.5 8.5 0 fuel_jets 0 Fuel \
/ 1402 trucks/fuel.obj / 1500 47.5 8.5 0 0 0 0 20 0 / 1501 jetways/a b.obj"
trip airport.dat "drop('apt')" "decimals(6)"
equal "$(only '105|1301|1402|1501' back.dat)" "$children"
equal "$(awk '$1 == 100 { print $2 } $1 == 102 { print $5, $6, $7 }' back.dat | xargs)" "45.72 33.3 15.24 15.24"
trip airport.dat "select(kind='runway')" "put(width=60)" "move(0.001,0)"
has back.dat "100 60.00 "

# Each child can be edited, and one more added.
trip "$sample" "select(to=1)" "put(active_zone2_runways='27',active_zone3_kind='ils',active_zone3_runways='09')"
has <(only '1202|1204' back.dat) "09/27 / 1204 departure 09,27 / 1204 arrival 27 / 1204 ils 09 / 1202 1 2"

# The rules of a deleted flow do not pass to its neighbour.
trip "$sample" "select(name='East flow')" "delete()"
equal "$(only 1101 back.dat)" "1101 27 left"
has err warning

trip "$sample" "select(kind='airport')" "delete()"
has err warning
has err XPSC

# Styles that change along a line or a ring come back, or a warning names the feature.
airport "120 Edge / 111 47.5 8.5 20 / 111 47.5 8.501 22 102 / 115 47.501 8.501 \
/ 110 1 0.25 0 Apron / 111 47.6 8.5 3 / 111 47.601 8.5 / 111 47.601 8.501 / 113 47.6 8.501"
styles() {
    awk '$1 ~ /^11[1-5]$/ && NF > 3 { $1 = ""; $2 += 0; $3 += 0; print }' back.dat | xargs
}
trip airport.dat "drop('apt')" "rewind()"
lacks err warning
equal "$(styles)" "47.5 8.5 20 47.5 8.501 22 102 47.601 8.5 3"
trip airport.dat "select(name='Edge')" "put(style_runs='none*1;solid_yellow*1')"
equal "$(styles)" "47.5 8.501 1 47.6 8.5 3"
trip airport.dat "drop('apt','style_runs')"
has err '("Edge"): nothing says where along it'
trip airport.dat "drop('apt')" "select(name='Edge')" "put(style_runs='20*5')"
has err '("Edge"): it has 2 segments, but its style_runs are for 5'
trip airport.dat "drop('apt')" "select(name='Edge')" "put(style='solid_yellow')"
has err '("Edge"): its style is not that of its style_runs'
equal "$(styles | cut -d' ' -f1-6)" "47.5 8.5 1 47.5 8.501 1"

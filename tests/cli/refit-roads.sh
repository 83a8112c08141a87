#!/bin/bash
# optimize --tolerance and migrate --tolerance on roads, measured against the curve they came from.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"

# The road is a wave in metres, east from one junction to the next, and may also rise and fall.
wave='function north(x) { return 20 * sin(x / 60) }
      function height(x) { return hilly ? 100 + 8 * cos(x / 90) : 0 }'

# tile NAME NETWORK HILLY [TEXT]: make NAME.dsf, with that road in 400 steps.
tile() {
    {
        rows "A / 800 / DSF2TEXT / PROPERTY sim/west -9 / PROPERTY sim/south 47"
        rows "PROPERTY sim/east -8 / PROPERTY sim/north 48 / PROPERTY sim/overlay 1"
        rows "OBJECT_DEF a.obj / NETWORK_DEF $2 / OBJECT 0 -8.4 47.4 90"
        awk -v hilly="$3" "$wave"' BEGIN {
            for (x = 0; x <= 400; x++)
                printf "%s %.10f %.10f %.4f\n",
                    (x == 0 ? "BEGIN_SEGMENT 0 20 5" : x < 400 ? "SHAPE_POINT" : "END_SEGMENT 6"),
                    -8.5 + x / 75343, 47.5 + north(x) / 111181, height(x)
        }'
        rows "${4:-}"
    } >"$1.in"
    expect 0 --text2dsf "$1.in" "$1.dsf"
    text "$1"
}

text() {
    expect 0 --dsf2text "$1.dsf" "$1.txt"
}

# follows NAME HILLY METRES: the first road of NAME.dsf lies on the wave.
follows() {
    text "$1"
    awk -v hilly="$2" -v most="$3" "$wave"'
        function along(values, t,    i, level, work) {
            for (i = 0; i < n; i++) work[i] = values[i]
            for (level = n - 1; level > 0; level--)
                for (i = 0; i < level; i++) work[i] += t * (work[i + 1] - work[i])
            return work[0]
        }
        function gap(x, y, z,    dy, dz, sy, sz) {
            dy = y - north(x); sy = (north(x + 0.01) - north(x)) * 100
            dz = z - height(x); sz = (height(x + 0.01) - height(x)) * 100
            return sqrt(dy * dy + dz * dz - (dy * sy + dz * sz) ^ 2 / (1 + sy * sy + sz * sz))
        }
        /^(BEGIN_SEGMENT|SHAPE_POINT|CONTROL_POINT|END_SEGMENT)/ && !done {
            i = n++
            X[i] = ($(NF - 2) + 8.5) * 75343; Y[i] = ($(NF - 1) - 47.5) * 111181; Z[i] = hilly * $NF
            if (/^BEGIN/ || /^CONTROL/ || (/^SHAPE/ && !hilly && $NF > 0.5)) next
            for (t = 0; t < 1; t += 0.02) {
                away = gap(along(X, t), along(Y, t), along(Z, t))
                if (away > worst) worst = away
            }
            X[0] = X[i]; Y[0] = Y[i]; Z[0] = Z[i]; n = 1
            done = /^END/
        }
        END { if (!done || worst > most + 0.002) { print "off by", worst; exit 1 } }' "$1.txt"
}

# The junctions and the object, to their last digit.
fixed() {
    grep -E '^(BEGIN_SEGMENT|END_SEGMENT|OBJECT|PROPERTY) ' "$1.txt"
}

shape_points() {
    grep -c '^\(SHAPE\|CONTROL\)_POINT' "$1.txt"
}

# refit NAME HILLY MOST_POINTS
refit() {
    expect 0 optimize "$1.dsf" -o "$1-small.dsf" --tolerance 0.05
    has err "refitted 1 of"
    mv err report
    follows "$1-small" "$2" 0.05
    equal "$(fixed "$1-small")" "$(fixed "$1")"
    [ "$(shape_points "$1-small")" -le "$3" ]
    has report "points saved: $(($(shape_points "$1") - $(shape_points "$1-small")))"
}

tile draped lib/g10/roads.net 0
refit draped 0 11
lacks draped-small.txt CONTROL_POINT

tile absolute lib/g8/roads.net 1
refit absolute 1 55
lacks absolute-small.txt CONTROL_POINT

tile vc lib/g8/roads.net 1 "BEGIN_SEGMENT 0 20 7 -8.4 47.4 50 / CONTROL_POINT -8.4 47.401 60 \
/ CONTROL_POINT -8.399 47.401 60 / END_SEGMENT 8 -8.399 47.4 50"
refit vc 1 16

# Those curves have no legacy form until they are flattened.
expect 1 migrate --to legacy vc-small.dsf -o flat.dsf
has err "tolerance"
expect 1 migrate --to legacy vc-small.dsf -o flat.dsf --tolerance 1e-7
has err "[tolerance-too-fine]"
expect 2 migrate --to legacy vc-small.dsf -o flat.dsf --tolerance 0
expect 2 migrate --to vc vc-small.dsf -o flat.dsf --tolerance 0.1
absent flat.dsf
expect 0 migrate --to legacy vc-small.dsf -o flat.dsf --tolerance 0.02 --verify
has err "2 curved absolute-height roads"
follows flat 1 0.07
lacks flat.txt CONTROL_POINT
equal "$(fixed flat)" "$(fixed vc)"

# A tile that needs no flattening comes back byte for byte.
expect 0 migrate --to vc draped-small.dsf -o there.dsf
expect 0 migrate --to legacy there.dsf -o back.dsf --tolerance 0.1
cmp back.dsf draped-small.dsf

# A level between junctions is not shape, so that road is left alone.
sed '100s/ 0.0000$/ 2/' draped.in >level.in
expect 0 --text2dsf level.in level.dsf
expect 0 optimize level.dsf -o level-small.dsf --tolerance 0.05
has err "refitted 0 of 1"

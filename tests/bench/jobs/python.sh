# shellcheck shell=bash
# Whole Python processes. XPSC_PYTHON is one that has the package and NumPy, and
# XPSC_PEER_XPLANE_AIRPORTS a checkout of Laminar's xplane_airports.
[ -n "${XPSC_PYTHON:-}" ] || return 0
export OPENBLAS_NUM_THREADS=1

# beside_command LABEL CODE ARGUMENT...: at most 1.2 times the command, plus Python's start.
# shellcheck disable=SC2154 # baseline sets the unit.
beside_command() {
    job "the command's $1" - - "$XPSC" "${@:3}"
    job "$1" "$(awk -v a="$cpu" -v b="$start" -v u="$unit" 'BEGIN { printf "%.2f", (1.2 * a + b) / u }')" - \
        "$XPSC_PYTHON" -c "import xpsc; $2"
}

world
baseline "Python, on the world's apt.dat" world.dat
job "starting, and import xpsc" - - "$XPSC_PYTHON" -c "import xpsc"
start=$cpu
job "ID, name and position of every airport" 1.5 64 "$XPSC_PYTHON" -W ignore -c "import xpsc
[(a.id, a.name, a.position) for a in xpsc.read_airports('world.dat')]"
if [ -n "${XPSC_PEER_XPLANE_AIRPORTS:-}" ]; then
    # It reads only UTF-8, and has no position for an airport without a runway.
    iconv -f latin1 -t UTF-8 world.dat >utf8.dat
    PYTHONPATH=$XPSC_PEER_XPLANE_AIRPORTS runs=1 job "  xplane_airports, without positions" - - "$XPSC_PYTHON" -c "
from xplane_airports.AptDat import AptDat
[(a.id, a.name) for a in AptDat('utf8.dat') if a.tokenized_lines]"
    rm utf8.dat
fi
job "pavements and lines as arrays, at 10 cm" 8 - "$XPSC_PYTHON" -W ignore -c "import xpsc
xpsc.read_arrays('world.dat', kinds=['pavement', 'line'], tolerance=0.1)"
beside_command stats "xpsc.stats('world.dat').vertices" stats -q world.dat
beside_command migrate "xpsc.migrate('world.dat', 'vc.dat', to='vc', overwrite=True)" \
    migrate -q --to vc world.dat -o vc.dat --force
rm vc.dat

mesh
baseline "Python, on a base mesh" mesh.dsf
job "importing xpsc and NumPy" - - "$XPSC_PYTHON" -c "import numpy, xpsc"
start=$cpu
measure "$XPSC_PYTHON" -c "import numpy, xpsc; xpsc.Terrain('mesh.dsf').mesh()"
cpu=$(awk -v a="$cpu" -v b="$start" 'BEGIN { print a - b }')
row "its triangles as arrays, after that" 6 -

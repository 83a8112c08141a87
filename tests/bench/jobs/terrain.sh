# shellcheck shell=bash
# Two million triangles: built from lists of them, and asked for a million elevations.
awk -v side=1000 -f "$XPSC_SOURCE/tests/bench/triangles.awk" >triangles.txt
"$XPSC" --text2dsf -q triangles.txt triangles.dsf
baseline "mesh of 2,000,000 triangles" triangles.dsf
job "1,000,000 elevations" 40 256 "$BENCH/elevations" triangles.dsf 1000000
job "  loading, and one elevation" - - "$BENCH/elevations" triangles.dsf 1
awk 'BEGIN { print "lon,lat"; while (i++ < 1e6) printf "%.7f,%.7f\n", 12 + rand(), 47 + rand() }' >positions.csv
job "  the command, from CSV to CSV" 40 256 "$XPSC" elevation triangles.dsf --track positions.csv --csv
runs=2 job "from lists of triangles in text" - - "$XPSC" --text2dsf -q triangles.txt triangles.dsf
if [ -n "${XPSC_PEER_DSFTOOL:-}" ]; then
    runs=1 job "  DSFTool" - - "$XPSC_PEER_DSFTOOL" --text2dsf triangles.txt peer.dsf
    echo "  DSFTool's tile has $(wc -c <peer.dsf) bytes"
fi
rm -f triangles.txt triangles.dsf positions.csv peer.dsf

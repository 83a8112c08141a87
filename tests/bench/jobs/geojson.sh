# shellcheck shell=bash
# The world as GeoJSON.
world
baseline "apt.dat of the world" world.dat
job "convert to GeoJSON at 5 cm" 15 32 \
    "$XPSC" convert -q world.dat --format geojson --tolerance 0.05 -o -

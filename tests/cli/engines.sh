#!/bin/bash
# Meshes through the command.
# shellcheck source=tests/cli/common.bash
. "$(dirname "$0")/common.bash"

expect 0 convert "$DATA/+47-009.dsf" --width 7 -o roads.obj
has err "left out of the mesh: objects"
expect 0 convert - --width 7 --format obj8 -o roads8.obj <"$DATA/+47-009.dsf"
faces=$(grep -c '^f ' roads.obj)
has roads8.obj "POINT_COUNTS $(grep -c '^v ' roads.obj) 0 0 $((3 * faces))"
has roads8.obj "TRIS 0 $((3 * faces))"
expect 2 convert "$DATA/sample.dat" --width 0 -o none.obj

#!/bin/bash
# Another program reads our Wavefront OBJ.
# shellcheck source=tests/cli/common.bash
. "$(dirname "$0")/common.bash"
needs assimp

expect 0 convert "$DATA/+47-009.dsf" --width 7 -o roads.obj
assimp info roads.obj -r >loaded
equal "$(sed -n 's/^Faces: *//p' loaded)" "$(grep -c '^f ' roads.obj)"

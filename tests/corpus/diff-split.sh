#!/bin/bash
# The world, split in two and joined again in another order, is the same world.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
needs_corpus

world=$XPSC_CORPUS/world/apt.dat.gz
expect 0 extract "$world" --bbox -180,-90,0,90 -o west.dat
expect 0 extract "$world" --bbox 0,-90,180,90 -o east.dat
expect 0 merge east.dat west.dat -o joined.dat
expect 0 diff "$world" joined.dat
equal "$(cat out)" ""
expect 1 diff "$world" west.dat
has out "EDDF: removed airport"

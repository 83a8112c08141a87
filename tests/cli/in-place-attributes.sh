#!/bin/bash
# A replaced file keeps its access control list and its extended attributes.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
[ -z "${XPSC_LAUNCHER:-}" ] || skip "permissions need a native build"
needs setfacl getfacl setfattr getfattr

mkdir pack
tee pack/listed.dat <"$DATA/sample.dat" >pack/plain.dat
chmod 600 pack/*.dat
{ setfacl -m u:12345:rw pack/listed.dat && setfattr -n user.origin -v forum pack/listed.dat; } ||
    skip "this disk has no such attributes"
setfacl -d -m u:54321:rw pack # Which a new file would take on.

getfacl -n pack/*.dat >before
expect 0 migrate --to vc pack --in-place
cmp pack/listed.dat "$DATA/sample.vc.dat"
getfacl -n pack/*.dat | cmp - before
has before "user:12345:rw-"
equal "$(getfattr --only-values -n user.origin pack/listed.dat)" forum

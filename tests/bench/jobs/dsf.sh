# shellcheck shell=bash
# Reading and migrating a base mesh.
mesh
baseline "base mesh" mesh.dsf
job "info" 1.7 64 "$XPSC" info mesh.dsf
two_cores "info" 64 1.6 info mesh.dsf
job "migrate --to vc" - - "$XPSC" migrate -q --to vc mesh.dsf -o -
peer "  DSFTool: to text, its only way to read" "${XPSC_PEER_DSFTOOL:-}" --dsf2text mesh.dsf peer.txt
rm -f peer.txt*

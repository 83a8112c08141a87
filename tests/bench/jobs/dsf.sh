# shellcheck shell=bash
# Reading and migrating a base mesh.
mesh
baseline "base mesh" mesh.dsf
job "info" 1.7 64 "$XPSC" info mesh.dsf
# shellcheck disable=SC2154 # measure sets it.
alone=$wall
job "info, 2 jobs" - 64 "$XPSC" info --jobs 2 mesh.dsf
speedup "$alone" 1.6
job "migrate --to vc" - - "$XPSC" migrate -q --to vc mesh.dsf -o -
peer "  DSFTool: to text, its only way to read" "${XPSC_PEER_DSFTOOL:-}" --dsf2text mesh.dsf peer.txt
rm -f peer.txt*

# shellcheck shell=bash
# A base mesh to DSFTool's text and back. The text is over six times the tile's size, so storing it
# is timed apart: that cost is the file system's.
mesh
baseline "base mesh and its text" mesh.dsf
ln -sf /dev/null discarded.txt
job "to text, discarded" 8 64 "$XPSC" --dsf2text mesh.dsf discarded.txt
peer "  DSFTool" "${XPSC_PEER_DSFTOOL:-}" --dsf2text mesh.dsf discarded.txt
job "to text, in a file" 8 64 "$XPSC" --dsf2text mesh.dsf mesh.txt
peer "  DSFTool" "${XPSC_PEER_DSFTOOL:-}" --dsf2text mesh.dsf peer.txt
job "  dd of the same text" - - dd if=mesh.txt of=copy.txt bs=131072 conv=fsync status=none
job "from text" 19 128 "$XPSC" --text2dsf mesh.txt again.dsf
peer "  DSFTool" "${XPSC_PEER_DSFTOOL:-}" --text2dsf mesh.txt peer.dsf
job "extract the overlay" - - "$XPSC" extract -q mesh.dsf --only overlay -o -
rm -f mesh.txt copy.txt peer.txt

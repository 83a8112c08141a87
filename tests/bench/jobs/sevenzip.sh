# shellcheck shell=bash
# Packing and reading a base mesh in 7z, beside 7-Zip run as Laminar runs it.

# against LABEL MOST: print the last measurement as a multiple of the peer's.
against() {
    awk -v label="$1" -v most="$2" -v ours="${cpu:?}" -v theirs="$theirs" 'BEGIN {
        printf "%-24s %.3f s of CPU; 7-Zip: %.3f s; ratio %.2f, at most %s%s\n",
            label, ours, theirs, ours / theirs, most, (ours > most * theirs ? "  MISSED" : "")
    }'
}

if command -v 7z >/dev/null; then
    mesh
    printf '\nbase mesh in 7z, %s bytes unpacked\n' "$(wc -c <mesh.dsf)"
    runs=2 measure sh -c 'rm -f peer.7z && 7z a -t7z -m0=lzma peer.7z mesh.dsf'
    theirs=$cpu
    runs=2 measure "$XPSC" convert -q mesh.dsf --compress 7z --force -o packed.dsf
    against "convert --compress 7z" 1.0
    awk -v ours="$(wc -c <packed.dsf)" -v theirs="$(wc -c <peer.7z)" 'BEGIN {
        printf "%-24s %d bytes; 7-Zip: %d; ratio %.3f, at most 1.01%s\n", "  its size",
            ours, theirs, ours / theirs, (ours > 1.01 * theirs ? "  MISSED" : "")
    }'
    measure 7z t peer.7z
    theirs=$cpu
    measure "$XPSC" info peer.7z
    against "info, beside 7z t" 1.1
    rm peer.7z packed.dsf
else
    printf '\nsevenzip: skipped, since 7z is not installed\n'
fi

# shellcheck shell=bash
# The size of optimised tiles, beside 7-Zip run as Laminar runs it.
if command -v 7z >/dev/null; then
    tiles=("$XPSC_SOURCE"/data/*.dsf)
    if [ -d "${XPSC_CORPUS:-}" ]; then
        tiles=("$XPSC_CORPUS"/dsf/*.dsf)
    fi
    mkdir optimized reference
    for tile in "${tiles[@]}"; do
        [[ $tile != *damaged* ]] || continue
        "$XPSC" optimize -q "$tile" --compress 7z -o "optimized/${tile##*/}"
        7z a -t7z -m0=lzma "reference/${tile##*/}" "$tile" >/dev/null
    done
    awk -v ours="$(cat optimized/* | wc -c)" -v theirs="$(cat reference/* | wc -c)" 'BEGIN {
        printf "\noptimize --compress 7z: %d bytes; 7z a -m0=lzma: %d; ratio %.3f, at most 0.95%s\n",
            ours, theirs, ours / theirs, (ours > 0.95 * theirs ? "  MISSED" : "")
    }'
    rm -r optimized reference
else
    printf '\noptimize: skipped, since 7z is not installed\n'
fi

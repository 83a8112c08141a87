#!/bin/bash
# Past a limit, the refusal names it and takes little memory and time. Most inputs here are endless.
# shellcheck source=tests/cli/common.bash
. "$(dirname "$0")/common.bash"
# shellcheck source=tests/cli/limits.bash
. "$XPSC_SOURCE/tests/cli/limits.bash"

endless_line() {
    rows "$1"
    tr '\0' x </dev/zero || true
}

airport="I / 1200 / 1 0 0 0 XPSC Test"
text="I / 800 / DSF2TEXT / POLYGON_DEF a.lin / NETWORK_DEF a.net"
readers=(info check stats measure "migrate --to vc -o result" "convert --format geojson -o result")

# shellcheck disable=SC2086 # Each reader is several arguments.
for reader in "${readers[@]}"; do
    refused line $reader - < <(endless_line "$airport")
    refused chain $reader - < <(endless "$airport / 120 Line" "112 47.5 -8.5 47.6 -8.6 1 101")
done
refused line convert - --format dsf -o result < <(endless_line "$text")
refused chain convert - --format dsf -o result < <(
    endless "$text / BEGIN_POLYGON 0 0 2 / BEGIN_WINDING" "POLYGON_POINT -8.5 47.5"
)
refused chain convert - --format dsf -o result < <(
    endless "$text / BEGIN_SEGMENT 0 1 1 -8.5 47.5 0" "SHAPE_POINT -8.5 47.5 0"
)

le32() {
    printf '%b' "$(printf '\\x%02x' $(($1 & 255)) $(($1 >> 8 & 255)) $(($1 >> 16 & 255)) $(($1 >> 24)))"
}

# atom NAME FILE...: the name is stored backwards.
atom() {
    printf %s "$1"
    shift
    le32 $((8 + $(cat "$@" | wc -c)))
    cat "$@"
}

# A tile of two megabytes with a pool of 76 million points, in runs of 127.
runs=600000
{
    le32 $((127 * runs))
    printf '\1\2'
    head -c $((3 * runs)) /dev/zero | tr '\0' '\377'
} >points
head -c 8 /dev/zero >scales
{ atom LOOP points && atom LACS scales; } >pools
: >nothing
atom PORP nothing >properties
for table in TRET TJBO YLOP WTEN; do atom $table nothing; done >tables
{
    printf 'XPLNEDSF\1\0\0\0'
    atom DAEH properties && atom NFED tables && atom DOEG pools && atom SDMC nothing
} >pool.dsf
printf '%b' "$(md5sum <pool.dsf | cut -c1-32 | sed 's/../\\x&/g')" >digest
cat digest >>pool.dsf

# A tile of 3 GiB that takes no room on the disk.
cp "$DATA/+47-009.dsf" sparse.dsf
truncate -s 3G sparse.dsf

# shellcheck disable=SC2086
for reader in info check stats "optimize -o result"; do
    refused pool $reader pool.dsf
    refused unpacked $reader sparse.dsf
done
expect 0 info pool.dsf --limit pool=200M

# Where the size is not declared, the input is read up to the limit, even once memory has run out.
tile_start() {
    head -c 64 "$DATA/+47-009.dsf"
    head -c "$1" /dev/zero
}
tile_start 8M | gzip -1 >part.gz
for _ in {1..40}; do cat part.gz; done >bomb.dsf.gz
refused unpacked info bomb.dsf.gz --limit unpacked=64M
refused unpacked info bomb.dsf.gz --limit unpacked=300M
refused unpacked info - < <(tile_start 4G || true)
(
    ulimit -v $((256 * 1024))
    expect 1 info bomb.dsf.gz
)
has err "out of memory"

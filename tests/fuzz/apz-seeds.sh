#!/bin/bash
# apz-seeds.sh FOLDER FILE.apz...: copy each file to FOLDER, and beside it put its first block in the
# unpacked form that apz.c describes.
set -euo pipefail

# bytes FILE OFFSET SIZE
bytes() {
    dd if="$1" bs=1 skip="$2" count="$3" status=none
}

for file in "${@:2}"; do
    read -r index body < <(od -An -tu4 -j13 -N8 "$file")
    cp "$file" "$1"
    {
        bytes "$file" 5 4
        bytes "$file" 29 4
        bytes "$file" 33 $((index - 4)) | zstd -dc
        bytes "$file" $((33 + index)) $((body - 4)) | zstd -dc
    } >"$1/$(basename "$file" .apz).block"
done

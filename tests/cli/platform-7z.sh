#!/bin/bash
# Tiles as 7-Zip packs them, on any system and with unusual settings.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
{ built_with LIBARCHIVE && built_with LIBLZMA; } || skip "7z is not built"
needs 7z python3

cp "$DATA/+47-009.dsf" tile
7z a -si piped.7z <tile >log
7z a -mhc=off plain.7z tile >log
7z a -m0=lzma:lc=3:lp=2 wide.7z tile >log

# A file that OneDrive keeps on the disk has the attributes 0x80020, whose upper half is no mode.
python3 - <<'END'
import pathlib, struct, zlib

archive = bytearray(pathlib.Path("plain.7z").read_bytes())
struct.pack_into("<I", archive, archive.rindex(b"\x15\x06\x01\x00") + 4, 0x80020)
directory = 32 + struct.unpack_from("<Q", archive, 12)[0]
struct.pack_into("<I", archive, 28, zlib.crc32(archive[directory:]))
struct.pack_into("<I", archive, 8, zlib.crc32(archive[12:32]))
pathlib.Path("pinned.7z").write_bytes(archive)
END
7z t pinned.7z >log

for archive in piped pinned; do
    expect 0 convert $archive.7z -o $archive.dsf --compress none
    cmp $archive.dsf tile
done
expect 1 info wide.7z
has err "setting that is not supported"
lacks err damaged

# A large file is packed with other settings, which 7-Zip reads too.
python3 - <<'END'
import hashlib, pathlib, struct

tile = pathlib.Path("tile").read_bytes()[:-16]
filler = bytes(range(256)) * 9000
tile += b"LLIF" + struct.pack("<I", 8 + len(filler)) + filler
pathlib.Path("large.dsf").write_bytes(tile + hashlib.md5(tile).digest())
END
expect 0 convert large.dsf -o large.7z
7z l -slt large.7z >log
has log "LZMA:21:lp1"
7z e -so large.7z | cmp - large.dsf

#!/bin/bash
# A pack as the zip that people download. Python's zipfile writes them.
# shellcheck source=tests/cli/common.bash
. "$XPSC_SOURCE/tests/cli/common.bash"
needs jq python3

nav="Zürich/Earth nav data"
mkdir -p "src/$nav/+40-010" src/Zürich/objects
cp "$DATA/sample.dat" "src/$nav/apt.dat"
cp "$DATA/+47-009.dsf" "src/$nav/+40-010/"
rows "A / 1000 / ATCFILE / 99" >"src/$nav/atc.dat"
echo hut | gzip >src/Zürich/objects/hut.obj.gz
: >src/Zürich/empty.txt

python3 - <<'END'
import io, pathlib, struct, zipfile, zlib

source = pathlib.Path("src")
files = {str(p.relative_to(source)): p.read_bytes() for p in source.rglob("*") if p.is_file()}


class Stream(io.BytesIO):
    """It cannot seek, so each member's sizes follow its data."""

    def seek(self, *_):
        raise OSError


def build(method=zipfile.ZIP_DEFLATED, rename=str, first=(), out=None):
    out = out or io.BytesIO()
    with zipfile.ZipFile(out, "w", method) as z:
        z.comment = b"Thanks for downloading"
        for name, data in first:
            z.writestr(name, data)
        for name, data in files.items():
            z.writestr(rename(name), data)
    return out.getvalue()


def with_unicode_path(name):
    info = zipfile.ZipInfo(name.replace("ü", "_"))
    field = struct.pack("<BI", 1, zlib.crc32(info.filename.encode())) + name.encode()
    info.extra = struct.pack("<HH", 0x7075, len(field)) + field
    return info


link = zipfile.ZipInfo("Zürich/objects")
link.create_system, link.external_attr = 3, 0o120777 << 16
escapes = ["../a.txt", "Zürich/../../b.txt", "..\\c.txt", "C:/d.txt", ".. /e.txt", "f/" * 99 + "g"]
zips = {
    "plain": build(),
    "stored": build(zipfile.ZIP_STORED, first=[("Zürich/", b"")]),
    "streamed": build(out=Stream()),
    "windows": build(rename=lambda n: n.replace("/", "\\").replace("ü", "@")).replace(b"Z@", b"Z\x81"),
    "winrar": build(rename=with_unicode_path),
    "mac": build(rename=lambda n: "./" + n, first=[("__MACOSX/Zürich/._x.dsf", b"\0\5\26\7")]),
    "rooted": build(rename=lambda n: "/" + n),
    "updated": build(first=[("Zürich/./empty.txt", b"an older one")]),
    "escaping": build(first=[(name, b"out") for name in escapes] + [(link, b"../..")]),
    "bzip2": build(zipfile.ZIP_BZIP2),
}
zipfile.ZIP64_LIMIT = 100
zips["zip64"] = build()
for name, data in zips.items():
    pathlib.Path(name + ".zip").write_bytes(data)
END

# However it was zipped, it gives what the folder gives.
expect 0 migrate --to vc src -o expected --whole-pack
cmp "expected/$nav/apt.dat" "$DATA/sample.vc.dat"
for kind in plain stored streamed windows winrar mac rooted updated zip64; do
    expect 0 migrate --to vc --strict $kind.zip -o $kind --whole-pack
    diff -r expected $kind
done
for command in info stats; do
    expect 0 $command --json src
    mv out folder.json
    expect 0 $command --json plain.zip
    sed 's|plain.zip|src|' out | cmp - folder.json
done
expect 0 optimize plain.zip/Zürich -o small --whole-pack
cmp small/objects/hut.obj.gz src/Zürich/objects/hut.obj.gz
expect 0 diff "small/Earth nav data/apt.dat" "plain.zip/$nav/apt.dat"

# Nothing is written outside the output.
mkdir -p deep/er
expect 0 migrate --to vc escaping.zip -o deep/er/out --whole-pack
equal "$(grep -c 'zip-entry' err)" 7
diff -r expected deep/er/out
equal "$(find deep -path deep/er/out -prune -o -type f -print)" ""
expect 1 migrate --to vc --strict escaping.zip -o refused --whole-pack
absent refused

# A zip is only read.
expect 2 migrate --to vc plain.zip --in-place
has err "cannot be changed in place"
expect 2 optimize plain.zip -o new.zip
expect 1 migrate --to vc "plain.zip/$nav/apt.dat" --in-place

# A zip that cannot be read is named, and the rest is still answered.
head -c -100 plain.zip >cut.zip
expect 1 info --json cut.zip bzip2.zip plain.zip
has err "cut.zip: error: the zip is damaged: it is cut short"
has err "[zip-codec]"
equal "$(jq '.files | length' out)" 2
expect 1 info plain.zip --limit unpacked=2000
has err "[limit]"
expect 1 info plain.zip/Zürich/absent.dsf
has err "[no-such-file]"
expect 1 info - <plain.zip
has err "this is a zip archive"

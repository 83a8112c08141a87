"""The functions give what the commands give."""

import dataclasses
import io
import os
import pickle
import shutil
from pathlib import Path

import pytest
import xpsc

CORPUS = Path(os.environ.get("XPSC_CORPUS") or "no corpus")


def same_as_commands(file, command):
    printed = command("info", file, "--json")["files"][0]
    found = xpsc.info(file)
    assert {key: getattr(found, key) for key in printed if key != "path"} | {
        "path": str(file)
    } == printed
    assert xpsc.stats(file).total == command("stats", file, "--json")["total"]
    assert xpsc.optimize(file).data == command("optimize", file, "-o", "-")
    vc = xpsc.migrate(file, to="vc").data
    assert vc == command("migrate", "--to", "vc", file, "-o", "-")
    assert xpsc.diff(file, vc) == []
    assert xpsc.convert(file, format="geojson") == command(
        "convert", file, "--format", "geojson", "-o", "-"
    )
    assert xpsc.extract(file, drop="lines").data == command(
        "extract", file, "--drop", "lines", "-o", "-"
    )
    assert xpsc.merge([file, file]).data == command("merge", file, file, "-o", "-")
    printed = [
        (each["code"], each["message"]) for each in command("check", file, "--json")["diagnostics"]
    ]
    assert [(each.code, each.message) for each in xpsc.check(file).all] == printed


@pytest.mark.filterwarnings("ignore::xpsc.SceneryWarning")
@pytest.mark.parametrize("file", ["apt.dat", "tile.dsf"])
def test_samples(file, command):
    same_as_commands(file, command)


@pytest.mark.skipif(not CORPUS.is_dir(), reason="XPSC_CORPUS is not set")
@pytest.mark.filterwarnings("ignore::xpsc.SceneryWarning")
def test_corpus(command):
    files = sorted([*CORPUS.glob("apt/**/*.dat"), *CORPUS.glob("dsf/**/*.dsf")])
    assert files
    for file in files:
        try:
            xpsc.info(file)
        except xpsc.DataError as error:
            assert command("info", file, "--json")["files"] == [], error
        else:
            same_as_commands(file, command)


def test_paths_bytes_and_files_are_alike(root):
    data, expected = Path("apt.dat").read_bytes(), (root / "data/sample.vc.dat").read_bytes()
    for source in ("apt.dat", Path("apt.dat"), data, bytearray(data), io.BytesIO(data)):
        assert xpsc.migrate(source, to=xpsc.Encoding.VC, verify=True).data == expected
    stream = io.BytesIO()
    assert xpsc.migrate(data, stream, to="vc").chains_changed > 0
    xpsc.migrate(data, "zürich.dat", to="vc")
    assert stream.getvalue() == Path("zürich.dat").read_bytes() == expected


def test_an_output_is_replaced_only_on_request():
    with pytest.raises(FileExistsError):
        xpsc.optimize("apt.dat", "tile.dsf")
    assert xpsc.info("tile.dsf").format == "dsf"
    before = Path("apt.dat").read_bytes()
    xpsc.migrate("apt.dat", to="vc", in_place=True)
    assert xpsc.info("apt.dat").encoding == "vc"
    assert Path("apt.dat.bak").read_bytes() == before
    with pytest.raises(xpsc.UnsupportedError, match="not-loadable"):
        xpsc.optimize("apt.dat", in_place=True, compress="gzip")


@pytest.mark.filterwarnings("ignore::xpsc.SceneryWarning")
def test_every_compression_and_format_of_the_library_has_a_name():
    assert tuple(xpsc.Compression) == xpsc._core.COMPRESSIONS
    assert tuple(xpsc.Format) == (*xpsc._core.FORMATS[1:], "pack")
    assert set(xpsc.Kind) == set(xpsc._core.KINDS) - {"terrain"}
    for compression in xpsc.Compression:
        assert xpsc.info(xpsc.convert("apt.dat", compress=compression)).compression == compression


def test_packs(pack):
    assert (xpsc.info(pack).airports, xpsc.info(pack).objects) == (1, xpsc.info("tile.dsf").objects)
    (pack / "readme.txt").write_text("Hello")
    done = xpsc.migrate(pack, "VC", to="vc", whole_pack=True)
    assert (done.changed, done.copied, done.failed) == (2, 1, 0)
    assert xpsc.diff(shutil.make_archive("download", "zip", "VC"), pack) == []
    assert {(each.code, each.pack) for each in xpsc.check("VC").warnings} >= {("vc-encoding", "VC")}
    assert xpsc.convert(pack, format="svg").count(b"<svg") == 1


def test_a_change_is_described():
    edited = Path("apt.dat").read_bytes().replace(b"Bezier Field", b"Spline Field")
    [change] = xpsc.diff("apt.dat", edited)
    assert (change.type, change.airport) == ("changed", "XPSC")
    assert change.fields == {"name": ("Bezier Field", "Spline Field")}


def test_statistics_add():
    parts = [xpsc.stats(file, airports=True, optimized=True) for file in ("apt.dat", "tile.dsf")]
    total = sum(pickle.loads(pickle.dumps(parts)))
    assert total == xpsc.stats(["apt.dat", "tile.dsf"], optimized=True) != parts[0]
    assert total.legacy.bytes == sum(os.path.getsize(file) for file in ("apt.dat", "tile.dsf"))
    assert [group["name"] for group in total.groups("airport")] == ["XPSC"]
    assert "X-Plane loads it" in str(total)
    assert "<svg" in total._repr_svg_()


def test_results_pickle():
    broken = b"I\n1200\n1 0 0 0 A B\n120\n111 1 x\n99\n"
    results = [
        xpsc.info("apt.dat"),
        xpsc.migrate("tile.dsf", to="vc"),
        xpsc.check(broken),
        xpsc.diff("apt.dat", xpsc.extract("apt.dat", drop="lines").data),
        list(xpsc.read_features("apt.dat")),
    ]
    assert results[2].errors and results[3]
    assert pickle.loads(pickle.dumps(results)) == results
    with pytest.raises(dataclasses.FrozenInstanceError):
        results[0].rows = 0

import importlib
import os
import pickle
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
import xpsc

SMALL = b"""I
1200 Made by hand
1 10 0 0 ZRH1 Z\xfcrich
1302 city Kloten
100 45.00 2 0 0.25 0 0 0 09 47.0 8.0 100 0 0 0 0 0 27 47.0 8.01 0 0 0 0 0 0
1054 118105 Tower
1300 47.001000000000001  8.002 90.0 gate jets Gate 1
1301 C airline swr dlh
1200
1201 47.0 8.0 both 5 A
1201 47.0 8.01 both 7 B
1202 7 5 oneway runway 09/27
1204 arrival 09,27
99
"""


def test_an_airport_is_assembled():
    [airport] = xpsc.read_airports(SMALL)
    assert (airport.id, airport.name, airport.elevation_ft) == ("ZRH1", "Zürich", 10)
    assert airport.position == pytest.approx((8.005, 47))
    assert airport.metadata == {"city": "Kloten"}
    [runway], [start], [edge] = airport.runways, airport.starts, airport.taxi_edges
    assert (runway.name, runway.width, runway.surface) == ("09/27", 45, "concrete")
    assert (runway.ends[0].displaced, round(runway.length)) == (100, 761)
    assert (start.name, start.size, start.airlines) == ("Gate 1", "C", ("swr", "dlh"))
    assert (edge.start.id, edge.end.name, edge.one_way) == (7, "A", True)
    assert edge.zones == (("arrival", "09,27"),)
    assert airport.frequencies == [xpsc.Frequency(xpsc.Service.TOWER, 118105, "Tower")]
    assert [row.code for row in airport.rows][:3] == [1, 1302, 100]


def test_an_airport_stands_alone():
    airport = xpsc.read_airport("apt.dat", "xpsc")
    assert xpsc.diff("apt.dat", bytes(airport)) == []
    copy = pickle.dumps(xpsc.read_airport("apt.dat", "XPSC"))
    os.remove("apt.dat")
    assert pickle.loads(copy).runways == airport.runways
    assert "<svg" in pickle.loads(copy)._repr_svg_()
    with pytest.raises(LookupError):
        xpsc.read_airport(SMALL, "KSEA")


@pytest.mark.filterwarnings("ignore::xpsc.SceneryWarning")
@pytest.mark.parametrize("compression", ["none", "gzip", "apz"])
def test_airports_are_looked_into_in_any_order(many, compression):
    xpsc.convert(many, "packed", "apt", compress=compression)
    airports = list(xpsc.read_airports("packed"))
    for number in (2999, 0, 1500, 1):
        assert airports[number].rows[0].id == f"X{number}"


def test_a_file_that_changed_is_not_misread(many):
    airports = list(xpsc.read_airports(many))
    Path(many).write_bytes(Path(many).read_bytes().replace(b" X5 ", b" Y5 "))
    with pytest.raises(xpsc.Error):
        assert airports[5].runways


@pytest.mark.skipif(
    not (os.environ.get("XPSC_CORPUS") and os.environ.get("XPSC_PEER_XPLANE_AIRPORTS")),
    reason="XPSC_CORPUS or XPSC_PEER_XPLANE_AIRPORTS is not set",
)
@pytest.mark.filterwarnings("ignore::xpsc.SceneryWarning")
def test_xplane_airports_agrees(monkeypatch):
    monkeypatch.syspath_prepend(os.environ["XPSC_PEER_XPLANE_AIRPORTS"])
    peer = importlib.import_module("xplane_airports.AptDat")
    compared = 0
    for file in Path(os.environ["XPSC_CORPUS"]).glob("apt/**/*.dat"):
        try:
            theirs = peer.AptDat(file).airports
        except (ValueError, AssertionError, IndexError):
            continue
        # It makes an airport of whatever comes before the first.
        theirs = [a for a in theirs if a.tokenized_lines and a.tokenized_lines[0][0] in (1, 16, 17)]
        for ours, airport in zip(xpsc.read_airports(file), theirs, strict=True):
            assert (ours.id, ours.name.split()) == (airport.id, airport.name.split()), file
            rows = [row for row in airport.tokenized_lines if row[0] in (100, 101)]
            names = [
                f"{row[8]}/{row[17]}" if row[0] == 100 else f"{row[3]}/{row[6]}" for row in rows
            ]
            if not any(row[0] == 10 for row in airport.tokenized_lines):
                assert [runway.name for runway in ours.runways] == names, file
            compared += 1
    print(compared, "airports")
    assert compared


def test_a_document_changes_only_what_was_edited():
    document = xpsc.Document(SMALL)
    index, start = next((i, row) for i, row in enumerate(document) if row.code == 1300)
    assert (start.lat, start.name) == (47.001, "Gate 1")
    document[index] = start.replace(name="Gate 2", lat=start.lat)
    assert bytes(document) == SMALL.replace(b"Gate 1", b"Gate 2")
    del document[index]
    assert b"1301" not in bytes(document)
    assert document.undo() and document.undo() and not document.undo()
    assert bytes(document) == SMALL


def test_a_document_edits_curves_and_saves():
    before = Path("apt.dat").read_bytes()
    with xpsc.Document("apt.dat") as document:
        index, pavement = next(
            (i, e) for i, e in enumerate(document) if isinstance(e, xpsc.Feature)
        )
        document[index] = pavement
        assert bytes(document) == before
        document.insert_vertex(index, 0)
        assert document[index].paths[0].area == pytest.approx(pavement.paths[0].area)
        document.undo()
        document[index] = replace(pavement, name="Renamed", surface="grass")
        document.save()
    [change] = xpsc.diff(before, "apt.dat")
    assert set(change.fields) == {"name", "surface"}


def test_a_document_does_not_overwrite_a_newer_file():
    document = xpsc.Document("apt.dat")
    Path("apt.dat").write_bytes(SMALL)
    with pytest.raises(xpsc.Error, match="input-changed"):
        document.save()
    assert Path("apt.dat").read_bytes() == SMALL


def test_a_new_document():
    document = xpsc.Document.new("XNEW", "New Field", elevation_ft=7)
    ring = xpsc.Path([(8, 47), (8.001, 47), (8.001, 47.001)], closed=True)
    document.append(xpsc.Feature(xpsc.Kind.PAVEMENT, xpsc.Geometry.AREA, (ring,), "Apron"))
    document.append(xpsc.Row("windsock", lat=47, lon=8, name="Sock"))
    *_, apron, sock = xpsc.read_features(bytes(document))
    assert (apron.name, apron.surface, apron.paths, sock.row.lon) == (
        "Apron",
        "asphalt",
        (ring,),
        8,
    )


def test_an_installation(pack, command):
    scenery = Path("X-Plane/Custom Scenery")
    for name in ("Upper", "Lower", "Off"):
        shutil.copytree(pack, scenery / name)
    (scenery / "scenery_packs.ini").write_text(
        "I\n1000 Version\nSCENERY\n\nSCENERY_PACK_DISABLED Custom Scenery/Off/\n"
        "SCENERY_PACK Custom Scenery/Upper/\nSCENERY_PACK Custom Scenery/Lower/\n"
    )
    with xpsc.Installation("X-Plane") as installation:
        printed = command("packs", "X-Plane", "--json")["packs"]
        assert [(p.name, p.enabled) for p in installation.packs] == [
            (p["name"], p["enabled"]) for p in printed
        ]
        assert installation.contents(installation.packs[1]).overlays == 1
        airport = installation.airport("xpsc")
        assert [found.id for found in installation.nearest((0, 0), 5)] == ["XPSC"]
        assert [layer.pack for layer in installation.tile(-9, 47)] == ["Upper", "Lower"]
        assert installation.elevation(airport.position) is None
        assert b"Upper" in installation.sorted_ini()
    airport = pickle.loads(pickle.dumps(airport))
    assert (airport.pack, airport.hides, len(airport.runways)) == ("Upper", ("Lower",), 1)

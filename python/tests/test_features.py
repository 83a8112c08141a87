import math
import os
from pathlib import Path

import pytest
import xpsc
from xpsc import Feature, Geometry, Kind, Point

K = 0.5519150244935105  # The handle that is nearest to a quarter circle.
QUARTER = xpsc.Path(
    [(1, 0), Point(1, K, control=True), Point(K, 1, control=True), (0, 1)], geographic=False
)


def test_paths_are_the_same_in_both_encodings(root):
    legacy, vc = (
        [feature.paths for feature in xpsc.read_features(root / "data" / name, kinds=Kind.LINE)]
        for name in ("sample.dat", "sample.vc.dat")
    )
    assert legacy == vc
    assert "VVCCVVCCVV" in [paths[0].roles for paths in legacy]


def test_lengths_and_areas_are_those_of_measure(command):
    printed = command("measure", "apt.dat", "--json")["features"]
    area = sum(each["area_m2"] for each in printed if each["kind"] == "pavement")
    rings = [feature.paths for feature in xpsc.read_features("apt.dat", kinds="pavement")]
    found = sum(abs(outer.area) - sum(abs(hole.area) for hole in holes) for outer, *holes in rings)
    assert found == pytest.approx(area, abs=0.1)


def test_geometry_in_a_plane():
    assert QUARTER.length == pytest.approx(math.pi / 2, rel=1e-3)
    assert QUARTER.bounds == (0, 0, 1, 1)
    assert QUARTER.reverse().area == pytest.approx(-QUARTER.area)
    assert QUARTER.offset(-1, 1e-4).length == pytest.approx(math.pi, rel=1e-3)
    assert QUARTER.flatten(1e-5).fit(1e-3).roles == "VCCV"
    start, middle = QUARTER.places_at([0, QUARTER.length / 2])
    assert QUARTER.nearest((5, 5)).position == pytest.approx(middle.position, abs=1e-5)
    assert QUARTER.part(start, middle).length == pytest.approx(QUARTER.length / 2)
    [(place, _)] = QUARTER.intersections(xpsc.Path([(0, 0), (1, 1)], geographic=False))
    assert place.t == pytest.approx(0.5)
    assert QUARTER.contains((0.6, 0.6)) and not QUARTER.contains((0.8, 0.8))


def test_geometry_on_the_earth():
    frame = xpsc.Frame((8, 47))
    on_earth = frame.unproject(QUARTER)
    assert on_earth.length == pytest.approx(QUARTER.length)
    assert frame.project(on_earth).bounds == pytest.approx(QUARTER.bounds, abs=1e-6)
    assert xpsc.distance((0, 0), (1, 0)) == pytest.approx(6378137 * math.pi / 180)
    with pytest.raises(ValueError, match="Frame"):
        on_earth.offset(1)


@pytest.mark.parametrize(("file", "format"), [("apt.dat", "apt"), ("tile.dsf", "dsf")])
def test_features_that_were_read_are_written_back(file, format):
    with xpsc.Writer("copy", format) as writer:
        for feature in xpsc.read_features(file):
            writer.write(feature)
    changes = xpsc.diff(file, "copy", tolerance=0.1)
    assert [change for change in changes if change.item != "property"] == []


def test_a_writer_that_fails_leaves_nothing():
    line = Feature(Kind.ROAD, Geometry.LINES, (xpsc.Path([(7.9, 47.5), (8.1, 47.5)]),))
    with pytest.raises(ZeroDivisionError), xpsc.Writer("Roads", "pack") as writer:
        writer.write(line, level=1 // 0)
    with pytest.raises(xpsc.NotFoundError, match="colour"), xpsc.Writer("Roads", "pack") as writer:
        writer.write(line, level=1, colour="red")
    assert not os.path.exists("Roads")
    with xpsc.Writer("Roads", "pack") as writer:
        writer.write(line, subtype=40)
    tiles = sorted(Path("Roads").rglob("*.dsf"))
    assert [tile.name for tile in tiles] == ["+47+007.dsf", "+47+008.dsf"]
    assert [road.subtype for road in xpsc.read_features(tiles[0])] == [40]


@pytest.mark.parametrize("file", ["apt.dat", "tile.dsf"])
def test_arrays_have_the_shapes_of_the_features(file):
    shapely = pytest.importorskip("shapely")
    features = {f.draw_order: f for f in xpsc.read_features(file) if f.geometry != Geometry.NONE}
    for part in xpsc.read_arrays(file):
        for row, shape in enumerate(shapely.from_ragged_array(*part.arrays)):
            feature = features.pop(part.columns["draw_order"][row])
            assert shape.equals(shapely.geometry.shape(feature.__geo_interface__["geometry"]))
            for name in ("kind", "name", "airport", "surface", "heading"):
                assert part.columns[name][row] == getattr(feature, name)
    assert not features


def test_a_dataframe():
    pytest.importorskip("geopandas")
    frame = xpsc.read_dataframe("apt.dat", kinds=["pavement", "line"], tolerance=0.001)
    features = list(xpsc.read_features("apt.dat", kinds=["pavement", "line"]))
    assert list(frame["name"]) == [feature.name for feature in features]
    assert set(frame.geom_type) == {"Polygon", "LineString"}
    assert len(xpsc.read_dataframe("apt.dat", kinds="road")) == 0


@pytest.mark.parametrize(("file", "format"), [("apt.dat", "apt"), ("tile.dsf", "dsf")])
def test_a_lossless_dataframe_comes_back(file, format):
    pytest.importorskip("geopandas")
    frame = xpsc.read_dataframe(file, lossless=True)
    assert xpsc.diff(file, xpsc.write_dataframe(frame.to_crs(3857), format=format)) == []

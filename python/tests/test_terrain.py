import pickle
from pathlib import Path

import pytest
import xpsc

numpy = pytest.importorskip("numpy")


def slope(west=8):
    """Half a tile, which rises by 100 m to the east."""
    vertices = [[west + x, 47 + y / 2, 100 * x, 0, 0] for x, y in ((0, 0), (0, 1), (1, 1), (1, 0))]
    return xpsc.Patch("grass.ter", numpy.array(vertices), numpy.array([[0, 1, 2], [0, 2, 3]]))


def test_a_mesh_is_written_and_read():
    water = xpsc.Patch(
        "terrain_Water", slope().vertices[:3], [[0, 1, 2]], solid=False, overlay=True
    )
    terrain = xpsc.Terrain(xpsc.write_mesh(None, (8, 47), [slope(), water]))
    assert terrain.elevation((8.25, 47.25)) == pytest.approx(25, abs=0.05)
    assert terrain.elevation((8.25, 47.75)) is None
    found = terrain.elevations([[8.5, 47.1], [0, 0]])
    assert found == pytest.approx([50, numpy.nan], abs=0.05, nan_ok=True)

    patches, mesh = list(terrain.patches()), pickle.loads(pickle.dumps(terrain.mesh()))
    terrain.close()
    assert [(p.terrain, p.solid) for p in patches] == [
        ("grass.ter", True),
        ("terrain_Water", False),
    ]
    assert list(mesh.patches) == [0, 0, 1]
    corners = numpy.concatenate([patch.vertices[patch.triangles][..., :3] for patch in patches])
    assert (mesh.vertices[mesh.triangles] == corners).all()


def test_a_raster_is_added_and_removed():
    tile = xpsc.write_mesh(None, (8, 47), [slope()])
    values = numpy.arange(6).reshape(2, 3) / 2 - 1
    raster = xpsc.Raster.from_values(values, "uint8", scale=0.5, offset=-1, on_edges=False)
    xpsc.set_rasters(tile, "wet.dsf", {"sea_level": raster})
    assert xpsc.Terrain("wet.dsf").rasters == {"sea_level": raster}
    assert (raster.values == values).all() and not raster.on_edges
    assert xpsc.diff(tile, xpsc.set_rasters("wet.dsf", None, {"sea_level": None})) == []
    with pytest.raises(xpsc.ArgumentError):
        xpsc.Raster.from_values([[300]], "uint8")


@pytest.mark.parametrize("triangles", [[[0, 1, 4]], [[0, 1, -1]], [[0, 1]], [[0, 1, 1.5]]])
def test_a_bad_triangle_is_refused(triangles):
    with pytest.raises(ValueError):
        xpsc.write_mesh("bad.dsf", (8, 47), [xpsc.Patch("grass.ter", slope().vertices, triangles)])
    assert not Path("bad.dsf").exists()


def test_an_installation_has_elevations():
    Path("Mesh/Earth nav data/+40+000").mkdir(parents=True)
    xpsc.write_mesh("Mesh/Earth nav data/+40+000/+47+008.dsf", (8, 47), [slope()])
    assert xpsc.Installation("Mesh").elevation((8.75, 47.25)) == pytest.approx(75, abs=0.05)

"""A tile's ground: its mesh, its rasters, and the elevation at a point."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field
from math import isnan
from typing import TYPE_CHECKING, Any, NamedTuple, Self, Unpack

from . import _core
from ._arrays import extra
from ._files import Closing, Compression, Destination, Options, Source, Target
from ._paths import Position

if TYPE_CHECKING:
    from numpy import float64, uint32
    from numpy.typing import ArrayLike, DTypeLike, NDArray

# The flags of a raster's header, in the DSF format.
_SAMPLE_KINDS, _ON_EDGES = "fiu", 4


@dataclass(frozen=True, slots=True)
class Raster:
    """A grid of samples over a whole tile. One that was read is written back byte for byte."""

    _header: tuple[int, int, float, float, int, int]
    _samples: bytes

    @classmethod
    def from_values(
        cls,
        values: ArrayLike,
        dtype: DTypeLike = "int16",
        *,
        scale: float = 1,
        offset: float = 0,
        on_edges: bool = True,
    ) -> Self:
        """
        Store rows of values, the southern one first, as `sample * scale + offset`. With `on_edges`
        the outer samples lie on the tile's edges, and otherwise half a step inside.
        """
        numpy = extra("numpy", "numpy")
        grid, stored = numpy.asarray(values, "f8"), numpy.dtype(dtype)
        if grid.ndim != 2 or stored.kind not in _SAMPLE_KINDS:
            raise ValueError("a raster has rows of values, stored as integers or floats")
        flags = _SAMPLE_KINDS.index(stored.kind) | on_edges * _ON_EDGES
        header = grid.shape[1], grid.shape[0], scale, offset, flags, stored.itemsize
        return cls(header, _core.raster_samples(cls(header, b""), grid.tobytes()))

    @property
    def shape(self) -> tuple[int, int]:
        """Its rows and columns."""
        return self._header[1], self._header[0]

    @property
    def on_edges(self) -> bool:
        return bool(self._header[4] & _ON_EDGES)

    @property
    def values(self) -> NDArray[float64]:
        """With scale and offset applied. Rows run west to east, and the southern one is first."""
        return _rows(_core.raster_values(self), "f8", self.shape[1])

    def __repr__(self) -> str:
        return "<Raster {} by {}>".format(*self.shape)


@dataclass(frozen=True, slots=True, eq=False)
class Patch:
    """The triangles that share a terrain."""

    terrain: str
    vertices: NDArray[float64] = field(repr=False)
    """Longitude, latitude, height, the normal's x and z, and any more that the terrain asks for."""
    triangles: NDArray[uint32] = field(repr=False)
    """Three vertex numbers in each row. Ground that faces up runs clockwise, seen from above."""
    _: KW_ONLY
    solid: bool = True
    overlay: bool = False
    lod: tuple[float, float] = (0, -1)


class Mesh(NamedTuple):
    """All the triangles of a tile."""

    vertices: NDArray[float64]
    """Longitude, latitude and elevation, which is from the raster where the mesh says so."""
    triangles: NDArray[uint32]
    patches: NDArray[uint32]
    """For each triangle, the number of its patch."""


def _rows(data: bytes | bytearray, dtype: str, width: int) -> NDArray[Any]:
    rows: NDArray[Any] = extra("numpy", "numpy").frombuffer(data, dtype).reshape(-1, max(width, 1))
    return rows


class Ground(Closing):
    """What knows how high the ground is."""

    _job: _core.Terrain | _core.Installation

    def elevation(self, position: Position) -> float | None:
        """Metres above sea level at a longitude and latitude, or None where there is no mesh."""
        lon, lat = position
        [metres] = array("d", self._job.elevations(array("d", (lon, lat)).tobytes()))
        return None if isnan(metres) else metres

    def elevations(self, positions: ArrayLike) -> NDArray[float64]:
        """The same for rows of longitude and latitude, with NaN for None."""
        rows = extra("numpy", "numpy").asarray(positions, "f8")
        if rows.size and rows.shape[1:] != (2,):
            raise ValueError("positions are rows of a longitude and a latitude")
        return _rows(self._job.elevations(rows.tobytes()), "f8", 1)[:, 0]


class Terrain(Ground):
    """One tile in memory."""

    _job: _core.Terrain

    def __init__(self, source: Source, **options: Unpack[Options]) -> None:
        self._job = _core.Terrain(source, options)

    @property
    def rasters(self) -> dict[str, Raster]:
        return {name: Raster(header, samples) for name, header, samples in self._job.rasters()}

    def patches(self) -> Iterator[Patch]:
        for index in range(self._job.patch_count()):
            name, vertices, planes, triangles, solid, overlay, near, far = self._job.patch(index)
            arrays = _rows(vertices, "f8", planes), _rows(triangles, "u4", 3)
            yield Patch(name, *arrays, solid=solid, overlay=overlay, lod=(near, far))

    def mesh(self) -> Mesh:
        vertices, triangles, counts = self._job.mesh()
        numpy = extra("numpy", "numpy")
        patches = numpy.arange(len(counts), dtype="u4").repeat(counts)
        return Mesh(_rows(vertices, "f8", 3), _rows(triangles, "u4", 3), patches)


def set_rasters(
    source: Source,
    destination: Destination,
    rasters: Mapping[str, Raster | None],
    *,
    overwrite: bool = False,
    compress: Compression | str | None = None,
    **options: Unpack[Options],
) -> bytes:
    """Copy a tile with these rasters added or replaced, or removed by None. All else stays."""
    return _core.set_rasters(
        source, Target(destination, overwrite, compress), dict(rasters), options
    )


def _parts(patch: Patch) -> tuple[object, ...]:
    numpy = extra("numpy", "numpy")
    vertices, corners = numpy.asarray(patch.vertices, "f8"), numpy.asarray(patch.triangles)
    triangles = corners.astype("u4")
    if (
        vertices.ndim != 2
        or not vertices.size
        or corners.shape[1:] != (3,)
        or (triangles != corners).any()
    ):
        raise ValueError("a patch has rows of planes as vertices, and rows of three vertex numbers")
    arrays = vertices.tobytes(), vertices.shape[1], triangles.tobytes()
    return patch.terrain.encode(), *arrays, patch.solid, patch.overlay, *patch.lod


def write_mesh(
    destination: Destination,
    tile: tuple[int, int],
    patches: Iterable[Patch],
    rasters: Mapping[str, Raster] | None = None,
    *,
    precision: float = 0,
    overwrite: bool = False,
    compress: Compression | str | None = None,
    **options: Unpack[Options],
) -> bytes:
    """
    Write a base mesh for the `tile` with this west and south. `precision` is how many metres
    rounding may move a vertex; the default is 0.04.
    """
    target = Target(destination, overwrite, compress)
    return _core.write_mesh(target, *tile, map(_parts, patches), rasters or {}, precision, options)

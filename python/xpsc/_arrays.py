"""Features in bulk, as NumPy arrays and as a GeoDataFrame."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple, Unpack

from . import _core
from ._commands import convert
from ._features import TOLERANCE, ConvertOptions, words
from ._files import Compression, Destination, Format, Options, Source

if TYPE_CHECKING:
    from geopandas import GeoDataFrame
    from numpy import float64, int64
    from numpy.typing import NDArray


def extra(module: str, name: str) -> Any:
    """Import what the optional extra `name` brings."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        error.add_note(f"This call needs it: pip install 'xpsc[{name}]'")
        raise


@dataclass(frozen=True, slots=True, eq=False)
class Ragged:
    """Features of one geometry. `shapely.from_ragged_array(*ragged.arrays)` makes their shapes."""

    geometry_type: int
    """Shapely's number for a MultiPoint, a MultiLineString or a Polygon."""
    coordinates: NDArray[float64]
    """A longitude and a latitude in each row."""
    offsets: tuple[NDArray[int64], ...]
    columns: dict[str, NDArray[Any]]
    """For each feature, the members of a Feature that are one word or number. None is NaN."""

    @property
    def arrays(self) -> tuple[int, NDArray[float64], tuple[NDArray[int64], ...]]:
        return self.geometry_type, self.coordinates, self.offsets

    def __len__(self) -> int:
        return len(self.offsets[-1]) - 1

    def __repr__(self) -> str:
        return f"<Ragged: {len(self):,} features, {len(self.coordinates):,} points>"


class Shapes(NamedTuple):
    """What `read_arrays` gives."""

    points: Ragged
    lines: Ragged
    areas: Ragged


def _ragged(geometry_type: int, parts: tuple[bytes, bytes, bytes, bytes]) -> Ragged:
    numpy = extra("numpy", "numpy")
    numbers = ("draw_order", "heading", "density_level", "parameter", "subtype")
    layout = [(name, "f8") for name in numbers] + [("kind", "i4"), ("surface", "i4"), ("end", "i8")]
    records = numpy.frombuffer(parts[0], layout)
    texts = numpy.array(parts[1].decode("utf-8", "xpsc.latin-1").split("\0")[:-1], object)
    codes, surfaces = numpy.unique(records["surface"], return_inverse=True)
    names = [_core.surface_name(code) if code else None for code in codes.tolist()]
    columns = {
        "kind": numpy.array(_core.KINDS, object)[records["kind"]],
        "name": texts[0::2],
        "airport": texts[1::2],
        "surface": numpy.array(names, object)[surfaces],
        **{name: records[name].copy() for name in numbers},
        "draw_order": records["draw_order"].astype("i8"),
    }
    paths = numpy.concatenate([[0], numpy.frombuffer(parts[3], "i8")])
    features = numpy.concatenate([[0], records["end"]])
    offsets = (paths[features],) if geometry_type == _MULTIPOINT else (paths, features)
    return Ragged(geometry_type, numpy.frombuffer(parts[2]).reshape(-1, 2), offsets, columns)


_POLYGON, _MULTIPOINT, _MULTILINESTRING = 3, 4, 5


def read_arrays(
    source: Source,
    *,
    kinds: str | Iterable[str] | None = None,
    airport: str | None = None,
    tolerance: float = TOLERANCE,
    **options: Unpack[Options],
) -> Shapes:
    """The features that have a shape, with their curves flattened to within `tolerance` metres."""
    reader = _core.FeatureReader(source, None if kinds is None else words(kinds), airport, options)
    try:
        parts = reader.columns(tolerance)
    finally:
        reader.close()
    return Shapes(*map(_ragged, (_MULTIPOINT, _MULTILINESTRING, _POLYGON), parts))


def read_dataframe(
    source: Source,
    *,
    kinds: str | Iterable[str] | None = None,
    airport: str | None = None,
    tolerance: float = TOLERANCE,
    lossless: bool = False,
    **options: Unpack[Options],
) -> GeoDataFrame:
    """
    The columns and shapes of `read_arrays`, in the file's order.

    To edit scenery and write it back, pass `lossless`. That is slower, and gives the properties and
    kinds of xpsc's GeoJSON: they hold the curves, the styles and the rows that have no shape.
    """
    geopandas, shapely = extra("geopandas", "geopandas"), extra("shapely", "geopandas")
    if lossless:
        chosen: Any = {"tolerance": tolerance, "airport": airport, **options}
        features = json.loads(convert(source, format=Format.GEOJSON, **chosen))
        frame = geopandas.GeoDataFrame.from_features(features, crs="EPSG:4326")
        return frame if kinds is None else frame[frame["kind"].isin(words(kinds))]
    numpy = extra("numpy", "numpy")
    found = read_arrays(source, kinds=kinds, airport=airport, tolerance=tolerance, **options)
    shapes = numpy.concatenate(
        [shapely.from_ragged_array(*part.arrays) if part else [] for part in found]
    )
    single = shapely.get_num_geometries(shapes) == 1
    shapes[single] = shapely.get_geometry(shapes[single], 0)
    columns = {
        name: numpy.concatenate([part.columns[name] for part in found]) for name in found[0].columns
    }
    frame = geopandas.GeoDataFrame(columns, geometry=shapes, crs="EPSG:4326")
    return frame.sort_values("draw_order", ignore_index=True)


def write_dataframe(
    frame: GeoDataFrame,
    destination: Destination = None,
    format: Format | str | None = None,
    *,
    overwrite: bool = False,
    compress: Compression | str | None = None,
    **options: Unpack[ConvertOptions],
) -> bytes:
    """Make an apt.dat, a tile or a pack. Columns mean what properties do in xpsc's GeoJSON."""
    if frame.crs is not None:
        frame = frame.to_crs("EPSG:4326")
    features = frame.to_json(na="drop", drop_id=True, default=str).encode()
    return convert(features, destination, format, overwrite=overwrite, compress=compress, **options)

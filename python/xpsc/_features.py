"""Any scenery as a stream of features, and scenery made from them."""

from collections.abc import Iterable, Iterator
from dataclasses import KW_ONLY, dataclass, field, replace
from enum import StrEnum, auto
from typing import Any, Literal, Unpack

from . import _core
from ._errors import NotFoundError
from ._files import (
    Closing,
    Compression,
    Destination,
    Encoding,
    Format,
    Options,
    Source,
    Target,
    format_for,
)
from ._paths import Path, Position
from ._rows import Row

TOLERANCE = 0.05
"""The metres within which curves are flattened, unless a call says otherwise."""


class Kind(StrEnum):
    """What a feature is. POINT is any other row with a position, and OTHER one without."""

    OTHER = auto()
    AIRPORT = auto()
    RUNWAY = auto()
    WATER_RUNWAY = auto()
    HELIPAD = auto()
    PAVEMENT = auto()
    LINE = auto()
    BOUNDARY = auto()
    POINT = auto()
    ROUTE = auto()
    OBJECT = auto()
    POLYGON = auto()
    ROAD = auto()
    EXCLUSION = auto()


CHAINS = (Kind.PAVEMENT, Kind.LINE, Kind.BOUNDARY)
"""The kinds that apt.dat has as a row which nodes follow."""


class Geometry(StrEnum):
    """What a feature's paths stand for. Those of an AREA are its outline and then its holes."""

    NONE = auto()
    POINTS = auto()
    LINES = auto()
    AREA = auto()


@dataclass(frozen=True, slots=True)
class Feature:
    """A thing of an airport or a tile. `dataclasses.replace` makes a changed copy."""

    kind: Kind
    geometry: Geometry = Geometry.NONE
    paths: tuple[Path, ...] = ()
    name: str = ""
    """Its own, or in a tile its definition."""
    _: KW_ONLY
    airport: str = ""
    surface: str | None = None
    row: Row | None = field(default=None, repr=False)
    """In an apt.dat, its row. Unless it is a pavement, line or boundary, only that is written."""
    styles: tuple[tuple[int, ...], ...] = field(default=(), repr=False)
    """The codes of paint and lights that each tag of the paths stands for."""
    textures: tuple[Path, ...] = field(default=(), repr=False)
    """The texture coordinates of a draped image, point for point."""
    draw_order: int = field(default=0, repr=False)
    density_level: int | None = field(default=None, repr=False)
    parameter: int | None = field(default=None, repr=False)
    subtype: int | None = field(default=None, repr=False)
    heading: float = field(default=0.0, repr=False)
    levels: tuple[float, float] = field(default=(0.0, 0.0), repr=False)
    """The stacking levels at the ends of a draped road."""
    height_mode: Literal["ground", "msl", "agl"] = field(default="ground", repr=False)
    walls: bool = field(default=False, repr=False)
    """Whether the tags of a facade's paths choose its walls."""

    @property
    def _is_chain(self) -> bool:
        return self.row is not None and self.row.row_type in CHAINS

    def _with_row(self) -> "Feature":
        """A chain whose row has its name and surface."""
        row = self.row or Row(self.kind)
        if "name" in row.fields and row.name.strip() != self.name.strip():
            row = row.replace(name=self.name)
        if "surface" in row.fields and (self.surface or self.row is None):
            row = row.replace(surface=_core.surface_code(self.surface or "asphalt"))
        return replace(self, row=row)

    def shape(self, tolerance: float = TOLERANCE) -> dict[str, Any] | None:
        """Its GeoJSON geometry, with curves flattened to within `tolerance` metres."""
        paths = [path for path in self.paths if path]
        if self.geometry == Geometry.NONE or not paths:
            return None
        parts: list[Any]
        if self.geometry == Geometry.POINTS:
            name, parts = "Point", [point[:2] for path in paths for point in path.points]
        else:
            area = self.geometry == Geometry.AREA
            name, parts = "LineString", []
            for path in paths:
                points = [point[:2] for point in path.flatten(tolerance).points]
                points += points[:1] * max(area or path.closed, (4 if area else 2) - len(points))
                parts.append(points)
            if area:
                name, parts = "Polygon", [parts]
        if len(parts) == 1:
            return {"type": name, "coordinates": parts[0]}
        return {"type": f"Multi{name}", "coordinates": parts}

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        properties = {"kind": str(self.kind), "name": self.name, "airport": self.airport}
        return {"type": "Feature", "geometry": self.shape(), "properties": properties}


class FeatureReader(Closing, Iterator[Feature]):
    """What `read_features` gives."""

    _job: _core.FeatureReader

    def __init__(self, job: _core.FeatureReader) -> None:
        self._job = job

    def __next__(self) -> Feature:
        members = self._job.next()
        if members is None:
            raise StopIteration
        members.update(
            kind=Kind(members["kind"]),
            geometry=Geometry(members["geometry"]),
            paths=tuple(map(Path._of, members["paths"])),
            textures=tuple(Path._of(raw, geographic=False) for raw in members["textures"]),
            row=members["row"] and Row._of(members["row"]),
        )
        return Feature(**members)


def words(given: str | Iterable[str]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given)


def read_features(
    source: Source,
    *,
    kinds: str | Iterable[str] | None = None,
    airport: str | None = None,
    **options: Unpack[Options],
) -> FeatureReader:
    """The features of an apt.dat or a tile in its order: all, some kinds, or one airport's."""
    wanted = None if kinds is None else words(kinds)
    return FeatureReader(_core.FeatureReader(source, wanted, airport, options))


class ConvertOptions(Options, total=False):
    """Keywords for converting and for making scenery. They are those of `xpsc convert`."""

    tolerance: float
    airport: str
    to: Encoding | str
    fit: bool
    kind: Kind | str
    surface: str
    style: str
    definition: str
    parameter: int
    subtype: int
    origin: Position
    scale: float
    width: float
    spacing: float
    vertices: bool
    zones: bool


def split_options(given: ConvertOptions) -> tuple[dict[str, object], dict[str, object]]:
    """Those of the conversion, and those of every call."""
    common = {key: value for key, value in given.items() if key in Options.__optional_keys__}
    return {key: value for key, value in given.items() if key not in common}, common


class Writer(Closing):
    """
    Makes an apt.dat, a tile or a pack from features. Nothing is written until it is finished, which
    a `with` block does unless it raises. It fits curves only with `fit=True`.
    """

    _job: _core.FeatureWriter

    def __init__(
        self,
        destination: Destination,
        format: Format | str | None = None,
        *,
        overwrite: bool = False,
        compress: Compression | str | None = None,
        **options: Unpack[ConvertOptions],
    ) -> None:
        how, common = split_options(options)
        target = Target(destination, overwrite, compress)
        written = format_for(destination, format) or Format.APT
        self._job = _core.FeatureWriter(target, written, {"fit": False} | how, common)
        self._finished = False

    def write(self, feature: Feature | Row, **properties: object) -> None:
        """Add one. `properties` are GeoJSON's, such as `style` or `level`, and win over its own."""
        if isinstance(feature, Row):
            feature = Feature(Kind.OTHER, row=feature)
        if feature._is_chain:
            feature = feature._with_row()
        elif feature.surface is not None and feature.row is None:
            properties.setdefault("surface", feature.surface)
        try:
            self._job.write(feature, properties)
        except NotFoundError:
            self.close()  # The properties before the unknown one would pass to the next feature.
            raise

    def add_file(self, source: Source) -> None:
        """Add all the features of GeoJSON, SVG, Hermite splines, scenery or a pack."""
        for file in _core.files_in(source) if _core.holds_files(source) else [source]:
            self._job.add(file)

    def finish(self) -> bytes:
        """Write everything. If the destination is None, this gives the bytes."""
        self._finished = True
        try:
            return self._job.finish()
        finally:
            self.close()

    def __exit__(self, *exception: object) -> None:
        if exception[0] is None and not self._finished:
            self.finish()
        self.close()

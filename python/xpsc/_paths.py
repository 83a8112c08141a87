"""Exact curves, and their geometry."""

import struct
from array import array
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Self

from . import _core

Position = tuple[float, float]
"""x and y. In scenery, longitude and latitude."""

_LAYOUT = struct.Struct("dddiI")  # xpsc_path_point, which never changes.


class Point(NamedTuple):
    """A vertex or a control of a path."""

    x: float
    y: float
    z: float = 0.0
    control: bool = False
    tag: int = 0
    """Of the segment that leaves a vertex: its place in `Feature.styles`, or a facade's wall."""


class Place(NamedTuple):
    """A place on a path."""

    vertex: int
    """The index, in the path's points, of the vertex that starts its segment."""
    t: float
    position: Position


class Path:
    """
    Vertices with either no controls or two between them: V C C V V C C V. It cannot be changed.

    A ring is `closed`, and does not repeat its first vertex. A `geographic` path is in degrees, and
    its lengths, areas and tolerances are in metres on the Earth. Any other is in a plane.
    """

    __slots__ = ("_data", "_closed", "_geographic")

    def __init__(
        self, points: Iterable[Sequence[float]], *, closed: bool = False, geographic: bool = True
    ) -> None:
        """Each of `points` is a Point, or the x, y and perhaps z of a vertex."""
        self._data = b"".join(_LAYOUT.pack(*Point(*point)) for point in points)  # type: ignore[arg-type]
        self._closed, self._geographic = closed, geographic
        _core.measure_path(self, "nothing")

    @classmethod
    def _of(cls, raw: tuple[bytes, bool], geographic: bool = True) -> Self:
        path = cls.__new__(cls)
        (path._data, path._closed), path._geographic = raw, geographic
        return path

    @property
    def closed(self) -> bool:
        return self._closed

    @property
    def geographic(self) -> bool:
        return self._geographic

    @property
    def points(self) -> tuple[Point, ...]:
        unpacked = _LAYOUT.iter_unpack(self._data)
        return tuple(Point(x, y, z, bool(role), tag) for x, y, z, role, tag in unpacked)

    @property
    def roles(self) -> str:
        """A letter for each point, such as "VCCVV"."""
        return "".join("VC"[point.control] for point in self.points)

    @property
    def bounds(self) -> tuple[float, ...]:
        """West, south, east and north of the curve itself, not of its controls."""
        return _core.measure_path(self, "bounds")

    @property
    def length(self) -> float:
        return _core.measure_path(self, "length", 1e-6)[0]

    @property
    def area(self) -> float:
        """Positive if it runs counter-clockwise. A line closes an open path."""
        return _core.measure_path(self, "area")[0]

    def _reshaped(self, how: str, **arguments: Any) -> Self:
        return self._of(_core.reshape_path(self, how, **arguments), self._geographic)

    def _in_plane(self) -> Self:
        if self._geographic:
            raise ValueError("degrees are not a plane: use xpsc.Frame to project the path first")
        return self

    def flatten(self, tolerance: float) -> Self:
        """Lines that stay within `tolerance` of the curves."""
        return self._reshaped("flatten", tolerance=tolerance)

    def fit(self, tolerance: float) -> Self:
        """As few lines and curves as stay within `tolerance`."""
        return self._reshaped("fit", tolerance=tolerance)

    def reverse(self) -> Self:
        return self._reshaped("reverse")

    def part(self, start: Place, end: Place) -> Self:
        """The open path between two places."""
        return self._reshaped("part", start=start, end=end)

    def offset(self, distance: float, tolerance: float = 0.01, mitre_limit: float = 4) -> Self:
        """The path that runs `distance` to the left of one in a plane."""
        return self._in_plane()._reshaped(
            "offset", distance=distance, tolerance=tolerance, mitre_limit=mitre_limit
        )

    def nearest(self, position: Position) -> Place:
        """The place nearest to `position`, on a path in a plane."""
        return Place(*_core.nearest_place(self._in_plane(), position))

    def places_at(self, lengths: Iterable[float]) -> list[Place]:
        """The places that lie these rising lengths along a path in a plane."""
        found = _core.places_along(self._in_plane(), array("d", lengths).tobytes(), 1e-6)
        return [Place(*place) for place in found]

    def intersections(
        self, other: "Path | None" = None, tolerance: float = 1e-9
    ) -> list[tuple[Place, Place]]:
        """Where it meets `other`, or else itself. `tolerance` is in the units of the points."""
        found = _core.intersections(self, other, tolerance)
        return sorted((Place(*first), Place(*second)) for first, second in found)

    def contains(self, position: Position, holes: Iterable["Path"] = ()) -> bool:
        return _core.contains((self, *holes), position)

    def __len__(self) -> int:
        return len(self._data) // _LAYOUT.size

    def _key(self) -> tuple[bytes, bool, bool]:
        return self._data, self._closed, self._geographic

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Path) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        roles = self.roles if len(self) <= 40 else f"of {len(self)} points"
        return f"<Path {roles}{', closed' if self._closed else ''}>"


class Frame(NamedTuple):
    """The plane that touches the Earth at `origin`, in metres east and north of it."""

    origin: Position

    def project(self, path: Path) -> Path:
        """Degrees to metres."""
        return self._moved(path, back=False)

    def unproject(self, path: Path) -> Path:
        """Metres to degrees."""
        return self._moved(path, back=True)

    def _moved(self, path: Path, back: bool) -> Path:
        points = path.points
        positions = _core.project(self.origin, [point[:2] for point in points], back)
        moved = (point._replace(x=x, y=y) for point, (x, y) in zip(points, positions, strict=True))
        return Path(moved, closed=path.closed, geographic=back)


def distance(start: Position, end: Position) -> float:
    """The metres between two longitudes and latitudes."""
    return _core.distance(start, end)

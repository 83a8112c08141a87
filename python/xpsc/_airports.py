"""Airports: listed quickly, and assembled when they are first looked into."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any, Unpack

from . import _core
from ._commands import convert
from ._errors import Diagnostic, NotFoundError
from ._features import Feature, read_features
from ._files import Closing, Options, Source, readable_again
from ._paths import Position
from ._rows import Row

Listing = tuple[str, str, Position, int, int]


@dataclass(frozen=True, slots=True)
class RunwayEnd:
    """Its `heading` is true, towards the other end. Lengths are in metres."""

    id: str
    position: Position
    heading: float
    displaced: float
    overrun: float


@dataclass(frozen=True, slots=True)
class Runway:
    """On land or on water. Lengths are in metres."""

    ends: tuple[RunwayEnd, RunwayEnd]
    length: float
    width: float
    surface: str

    @property
    def name(self) -> str:
        """Such as "09/27"."""
        return "/".join(end.id for end in self.ends)


@dataclass(frozen=True, slots=True)
class Helipad:
    """Lengths are in metres."""

    id: str
    position: Position
    heading: float
    length: float
    width: float
    surface: str


@dataclass(frozen=True, slots=True)
class Start:
    """A stand or another place to start, with its metadata. What the file lacks is empty."""

    name: str
    position: Position
    heading: float
    type: str
    aircraft: str
    size: str
    operation: str
    airlines: tuple[str, ...]


class Service(StrEnum):
    """What a frequency is for, in the order of the row codes."""

    WEATHER = auto()
    UNICOM = auto()
    DELIVERY = auto()
    GROUND = auto()
    TOWER = auto()
    APPROACH = auto()
    DEPARTURE = auto()


@dataclass(frozen=True, slots=True)
class Frequency:
    """One that X-Plane uses."""

    service: Service
    khz: int
    name: str


@dataclass(frozen=True, slots=True)
class TaxiNode:
    """A node of the taxi network."""

    id: int
    position: Position
    usage: str
    name: str


@dataclass(frozen=True, slots=True)
class TaxiEdge:
    """An edge of the taxi network. Each of its `zones` is a kind and its runways."""

    start: TaxiNode
    end: TaxiNode
    one_way: bool
    for_trucks: bool
    kind: str
    name: str
    points: tuple[Position, ...]
    length: float
    zones: tuple[tuple[str, str], ...]


class Shelf:
    """The file that some airports are in. It is open only while one of them is being read."""

    def __init__(self, source: str | bytes, options: Options) -> None:
        self.source, self.options = source, options
        self.reader: _core.AirportReader | None = None

    def assemble(self, listing: Listing) -> dict[str, Any]:
        reader = self.reader or _core.AirportReader(self.source, self.options, True)
        self.reader = None  # One that fails keeps failing.
        parts = reader.assemble(*listing[3:])
        self.reader = reader
        if parts.get("id") != listing[0]:
            file = self.source if isinstance(self.source, str) else None
            message = f"{listing[0]} is no longer where it was, so the file has changed"
            raise NotFoundError(
                Diagnostic(
                    "input-changed",
                    message,
                    "read it again",
                    file,
                    listing[4],
                    None,
                    None,
                    True,
                    None,
                )
            )
        return parts


class Airport:
    """Its ID, name and position are there at once. The rest is read when it is first used."""

    __slots__ = ("_listing", "_shelf", "_parts")

    def __init__(self, listing: Listing, shelf: Shelf) -> None:
        self._listing = listing
        self._shelf = shelf
        self._parts: dict[str, Any] | None = None

    @property
    def id(self) -> str:
        return self._listing[0]

    @property
    def name(self) -> str:
        return self._listing[1]

    @property
    def position(self) -> Position:
        """Its datum, or else the middle of its first runway. NaN if it has no position at all."""
        return self._listing[2]

    def _part(self, name: str) -> Any:
        if self._parts is None:
            self._parts = self._shelf.assemble(self._listing)
        return self._parts[name]

    @property
    def elevation_ft(self) -> int:
        return int(self._part("elevation_ft"))

    @property
    def metadata(self) -> dict[str, str]:
        return dict(self._part("metadata"))

    @property
    def runways(self) -> list[Runway]:
        parts = self._part("runways")
        return [Runway((RunwayEnd(*one), RunwayEnd(*other)), *rest) for one, other, *rest in parts]

    @property
    def helipads(self) -> list[Helipad]:
        return [Helipad(*members) for members in self._part("helipads")]

    @property
    def starts(self) -> list[Start]:
        return [Start(*members) for members in self._part("starts")]

    @property
    def frequencies(self) -> list[Frequency]:
        services = list(Service)
        return [Frequency(services[number], *rest) for number, *rest in self._part("frequencies")]

    @property
    def taxi_nodes(self) -> list[TaxiNode]:
        return [TaxiNode(*members) for members in self._part("nodes")]

    @property
    def taxi_edges(self) -> list[TaxiEdge]:
        nodes, edges = self.taxi_nodes, self._part("edges")
        return [TaxiEdge(nodes[start], nodes[end], *rest) for start, end, *rest in edges]

    @property
    def rows(self) -> list[Row]:
        """Every row but the blank ones and those of its pavements, lines and boundaries."""
        return [Row._of(raw) for raw in sorted(self._part("rows"), key=lambda raw: raw[4])]

    @property
    def features(self) -> list[Feature]:
        return list(read_features(bytes(self)))

    def __bytes__(self) -> bytes:
        """An apt.dat of this airport alone."""
        chains = [(raw[4], raw[2] + b"\n" + text) for raw, text in self._part("chains")]
        rows = [(raw[4], raw[2] + b"\n") for raw in self._part("rows")]
        ended = (
            text if text.endswith((b"\n", b"\r")) else text + b"\n"
            for _, text in sorted(chains + rows)
        )
        return b"I\n%d\n%b99\n" % (self._part("version"), b"".join(ended))

    def __getstate__(self) -> object:
        """A copy has everything, and does not need the file."""
        self._part("id")
        slots = {name: getattr(self, name) for name in Airport.__slots__}
        return getattr(self, "__dict__", None), slots | {"_shelf": None}

    def __repr__(self) -> str:
        return f"<Airport {self.id} {self.name!r}>"

    def _repr_svg_(self) -> str:
        return convert(bytes(self), format="svg").decode()


class AirportReader(Closing, Iterator[Airport]):
    """What `read_airports` gives."""

    _job: _core.AirportReader

    def __init__(self, source: Source, options: Options) -> None:
        self._shelf = Shelf(readable_again(source), options)
        self._job = _core.AirportReader(self._shelf.source, options)

    def __next__(self) -> Airport:
        listing = self._job.next()
        if listing is None:
            raise StopIteration
        return Airport(listing, self._shelf)


def read_airports(source: Source, **options: Unpack[Options]) -> AirportReader:
    """The airports of an apt.dat, in its order. An open file is read into memory first."""
    return AirportReader(source, options)


def read_airport(source: Source, id: str, **options: Unpack[Options]) -> Airport:
    """The airport with this ID, in any letter case."""
    with AirportReader(source, options) as reader:
        reader._job.find(id)
        return next(reader)

"""The commands' jobs as functions."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal, NamedTuple, TypeVar, Unpack

from . import _core
from ._errors import Diagnostic
from ._features import ConvertOptions, Writer, split_options, words
from ._files import (
    Compression,
    Destination,
    Encoding,
    FilePath,
    Format,
    Options,
    Source,
    Target,
    format_for,
    several,
)
from ._paths import Path


@dataclass(frozen=True, slots=True, kw_only=True)
class Contents:
    """What `info` counts. For a folder, the sums; the first four are then None."""

    format: Format | None = None
    compression: Compression | None = None
    version: int | None = None
    overlay: bool | None = None
    bytes: int
    vc_controls: int
    rows: int
    airports: int
    runways: int
    pavements: int
    lines: int
    boundaries: int
    chains: int
    node_rows: int
    unknown_rows: int
    definitions: int
    pools: int
    objects: int
    polygons: int
    road_chains: int
    patches: int
    triangles: int
    rasters: int

    @property
    def encoding(self) -> Encoding:
        return Encoding.VC if self.vc_controls else Encoding.LEGACY


def info(source: Source, **options: Unpack[Options]) -> Contents:
    """Read an apt.dat, a tile, or all those of a folder or a zip, and count what they hold."""
    if _core.holds_files(source):
        files = [_core.info(file, options) for file in _core.files_in(source)]
        counts = [count.name for count in fields(Contents)[4:]]
        sums: dict[str, Any] = {name: sum(file[name] for file in files) for name in counts}
        return Contents(**sums)
    members = _core.info(source, options)
    members.update(
        format=Format(members["format"]), compression=Compression(members["compression"])
    )
    return Contents(**members)


@dataclass(frozen=True, slots=True, kw_only=True)
class Written:
    """A file that was written."""

    data: bytes = field(repr=False)
    """The file itself, if the destination was None."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Migration(Written):
    """What `migrate` did. A record is a node row of apt.dat, or a point of a road."""

    chains: int
    chains_changed: int
    records_before: int
    records_after: int
    controls_after: int
    bytes_before: int
    bytes_after: int
    idle_controls: int
    """This and the next two have no effect on the shape, and do not come back."""
    lone_controls: int
    vertices_merged: int
    raised: int
    """Quadratics that became cubics."""
    lowered: int
    flattened: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Optimization(Written):
    """What `optimize` did."""

    unchanged: bool
    bytes_before: int
    bytes_after: int
    chains: int
    chains_refitted: int
    points_saved: int
    deviation: float
    """The furthest that refitting moved a curve, in metres."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Selection(Written):
    """What `extract` or `merge` wrote."""

    airports: int
    duplicates: int
    items: int


@dataclass(frozen=True, slots=True, kw_only=True)
class FolderSummary:
    """What was done to the files of a folder or a zip. Each that `failed` also gave a warning."""

    changed: int
    unchanged: int
    copied: int
    failed: int
    bytes_before: int
    bytes_after: int


Result = TypeVar("Result", bound=Written)


def _result(
    kind: type[Result], done: tuple[dict[str, Any], bytes | None]
) -> Result | FolderSummary:
    members, data = done
    return FolderSummary(**members) if data is None else kind(data=data, **members)


def _in_place(source: Source, target: Target) -> Target:
    if not target.in_place:
        return target
    if target.file is not None or not isinstance(source, str | os.PathLike):
        raise ValueError("in_place needs a path as the source, and no destination")
    return target._replace(file=source)


def migrate(
    source: Source,
    destination: Destination = None,
    *,
    to: Encoding | str,
    verify: bool = False,
    tidy: bool = False,
    tolerance: float = 0,
    overwrite: bool = False,
    compress: Compression | str | None = None,
    in_place: bool = False,
    backup: bool = True,
    whole_pack: bool = False,
    **options: Unpack[Options],
) -> Migration | FolderSummary:
    """Rewrite the curves of a file, a folder or a zip in the encoding `to`."""
    target = _in_place(
        source, Target(destination, overwrite, compress, in_place, backup, whole_pack)
    )
    return _result(Migration, _core.migrate(source, target, to, tidy, verify, tolerance, options))


def optimize(
    source: Source,
    destination: Destination = None,
    *,
    tolerance: float = 0,
    overwrite: bool = False,
    compress: Compression | str | None = None,
    in_place: bool = False,
    backup: bool = True,
    whole_pack: bool = False,
    **options: Unpack[Options],
) -> Optimization | FolderSummary:
    """Store the same scenery in fewer bytes. With a `tolerance` in metres, curves are refitted."""
    target = _in_place(
        source, Target(destination, overwrite, compress, in_place, backup, whole_pack)
    )
    return _result(Optimization, _core.optimize(source, target, tolerance, options))


def extract(
    source: Source,
    destination: Destination = None,
    *,
    airports: str | Iterable[str] = (),
    bbox: tuple[float, float, float, float] | None = None,
    only: str | Iterable[str] = (),
    drop: str | Iterable[str] = (),
    overwrite: bool = False,
    compress: Compression | str | None = None,
    **options: Unpack[Options],
) -> Selection | FolderSummary:
    """Write what passes every test given. `bbox` is west, south, east and north."""
    target = Target(destination, overwrite, compress)
    done = _core.extract(source, target, words(airports), bbox, words(only), words(drop), options)
    return _result(Selection, done)


def merge(
    sources: Iterable[Source],
    destination: Destination = None,
    *,
    overwrite: bool = False,
    compress: Compression | str | None = None,
    **options: Unpack[Options],
) -> Selection:
    """Join apt.dat files, or tiles of one square. Of airports with one ID, the first wins."""
    target = Target(destination, overwrite, compress)
    members, data = _core.merge(tuple(several(sources)), target, options)
    return Selection(data=data, **members)


def convert(
    source: Source | list[Source],
    destination: Destination = None,
    format: Format | str | None = None,
    *,
    overwrite: bool = False,
    compress: Compression | str | None = None,
    **options: Unpack[ConvertOptions],
) -> bytes:
    """
    Write `source` in `format`, or in the one that the destination's name says. A list of sources or
    a folder makes an apt.dat, a tile or a pack, and a pack can be drawn as SVG.

    If the destination is None, this gives the bytes.
    """
    written = format_for(destination, format)
    drawn = written == Format.SVG
    if (
        isinstance(source, list)
        or written == Format.PACK
        or (_core.holds_files(source) and not drawn)
    ):
        options.setdefault("fit", True)
        with Writer(
            destination, written, overwrite=overwrite, compress=compress, **options
        ) as writer:
            for each in several(source):
                writer.add_file(each)
            return writer.finish()
    target = Target(destination, overwrite, compress)
    return _core.convert(source, target, written, *split_options(options))


@dataclass(frozen=True, slots=True)
class Findings:
    """What `check` found."""

    all: tuple[Diagnostic, ...] = field(repr=False)

    @property
    def errors(self) -> list[Diagnostic]:
        """Data that cannot be understood, or that X-Plane will ignore."""
        return [finding for finding in self.all if finding.is_error]

    @property
    def warnings(self) -> list[Diagnostic]:
        return [finding for finding in self.all if not finding.is_error]

    def __repr__(self) -> str:
        return f"<Findings: errors {len(self.errors)}, warnings {len(self.warnings)}>"


def check(
    source: Source,
    *,
    gateway: bool = False,
    geometry: bool = True,
    xplane: FilePath | None = None,
    unused: bool = False,
    **options: Unpack[Options],
) -> Findings:
    """Find every fault of a file, a pack or an installation. A fault raises nothing."""
    return Findings(tuple(_core.check(source, gateway, geometry, xplane, unused, options)))


class Side(NamedTuple):
    """An item as one of two files has it."""

    name: str
    line: int | None
    paths: tuple[Path, ...]


@dataclass(frozen=True, slots=True)
class Change:
    """One difference in meaning between two files."""

    type: Literal["added", "removed", "changed"]
    item: str
    """Such as "runway" or "metadata"."""
    airport: str
    before: Side | None
    after: Side | None
    metres: float | None
    """How far it moved, if it did."""
    fields: Mapping[str, tuple[str, str]]
    """What else differs, before and after."""
    file: str | None
    """Its place in a pack, when packs are compared."""


def diff(
    before: Source, after: Source, *, tolerance: float = 0, **options: Unpack[Options]
) -> list[Change]:
    """Compare two files or two packs by what they mean, to within `tolerance` metres."""

    def side(raw: Any) -> Side | None:
        return Side(raw[0], raw[1], tuple(map(Path._of, raw[2]))) if raw else None

    return [
        Change(kind, item, airport, side(old), side(new), *rest)
        for kind, item, airport, old, new, *rest in _core.diff(before, after, tolerance, options)
    ]

"""What scenery costs in each encoding."""

import json
from collections.abc import Iterable
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self, Unpack

from . import _core
from ._files import Options, Source, several

Grouping = Literal["file", "airport", "kind", "pack"]


class Form(NamedTuple):
    """Scenery in one encoding. The last two are None unless they were measured."""

    points: int
    bytes: int
    flag_bytes: int
    compressed_bytes: int | None
    packed_bytes: int | None


class Statistics:
    """The result of `stats`. Results add with + and with sum()."""

    def __init__(self, saved: Iterable[bytes]) -> None:
        """Each of `saved` is what `xpsc stats --json` printed."""
        self._saved = tuple(saved)

    def report(
        self,
        format: Literal["text", "json", "csv", "html", "svg"] = "text",
        *,
        by: Grouping | None = None,
        details: bool = False,
    ) -> str:
        """As the command writes it."""
        written = _core.report(
            self._saved, format, by, {}, airports=by == "airport", details=details
        )
        return written.decode()

    @cached_property
    def total(self) -> dict[str, Any]:
        """Every figure, by the keys of the command's JSON."""
        figures: dict[str, Any] = json.loads(self.report("json"))["total"]
        return figures

    def groups(self, by: Grouping) -> list[dict[str, Any]]:
        """The figures of each file, kind or pack; or of each airport, if they were kept."""
        return list(json.loads(self.report("json", by=by))["groups"])

    @property
    def airports(self) -> int:
        return int(self.total["airports"])

    @property
    def chains(self) -> int:
        return int(self.total["chains"])

    @property
    def vertices(self) -> int:
        return int(self.total["vertices"])

    @property
    def legacy(self) -> Form:
        return Form(*map(self.total["legacy"].get, Form._fields))

    @property
    def vc(self) -> Form:
        return Form(*map(self.total["vc"].get, Form._fields))

    def __add__(self, other: "Statistics") -> Self:
        if not isinstance(other, Statistics):
            return NotImplemented
        return type(self)(self._saved + other._saved)

    def __radd__(self, zero: Literal[0]) -> Self:
        return self if zero == 0 else NotImplemented

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Statistics) and self.total == other.total

    def __str__(self) -> str:
        return self.report()

    def __repr__(self) -> str:
        return (
            f"<Statistics: {self.vertices:,} vertices, {self.legacy.bytes:,} bytes,"
            f" {self.vc.bytes:,} in V/C>"
        )

    def _repr_svg_(self) -> str:
        return self.report("svg")


def stats(
    sources: Source | Iterable[Source],
    *,
    airports: bool = False,
    compressed: bool = False,
    optimized: bool = False,
    packed: bool = False,
    **options: Unpack[Options],
) -> Statistics:
    """
    Measure files, folders or zips. `airports` keeps the figures of each airport, and the other
    three also measure gzip or 7z, `optimize`, and apz. A bad file in a folder gives a warning.
    """
    saved = _core.report(
        several(sources),
        "json",
        "airport" if airports else None,
        options,
        airports=airports,
        compressed=compressed,
        optimized=optimized,
        packed=packed,
    )
    return Statistics([saved])

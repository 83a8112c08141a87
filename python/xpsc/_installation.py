"""Packs and their order, and whose airport and tile X-Plane will load."""

import os
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Unpack

from . import _core
from ._airports import Airport, Shelf
from ._files import FilePath, Options
from ._paths import Position
from ._terrain import Ground


@dataclass(frozen=True, slots=True)
class Pack:
    """A scenery pack. Rank 0 is the highest, and `listed` is whether scenery_packs.ini names it."""

    name: str
    path: str
    rank: int
    enabled: bool
    listed: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class PackContents:
    """What X-Plane would find in a pack."""

    airports: int
    overlays: int
    meshes: int
    exports: int


@dataclass(frozen=True, slots=True)
class Layer:
    """One of the files that load for a tile."""

    pack: str
    path: str
    overlay: bool


class InstalledAirport(Airport):
    """The airport that wins."""

    pack: str | None
    """The name of its pack. None if the root is a single file."""
    path: str
    hides: tuple[str, ...]
    """The packs that have it too, from the highest down."""


class Installation(Ground):
    """An X-Plane folder, a Custom Scenery folder, one pack, or a zip. It writes nothing there."""

    _job: _core.Installation

    def __init__(
        self,
        root: FilePath,
        *,
        cache: FilePath | bool = True,
        xplane: FilePath | None = None,
        **options: Unpack[Options],
    ) -> None:
        """
        `cache` is the folder for the index of airports; True is the user's cache folder. `xplane`
        is an installation in which to see the packs of `root`.
        """
        folder = _core.cache_folder() if cache is True else cache or None
        self._root, self._options = os.path.abspath(root), options
        self._job = _core.Installation(
            self._root, folder, xplane and os.path.abspath(xplane), options
        )
        self._shelves: dict[str, Shelf] = {}

    @staticmethod
    def registered() -> list[str]:
        """The folders that X-Plane's installer has registered, version 12 first."""
        return _core.registered_installations()

    @cached_property
    def packs(self) -> tuple[Pack, ...]:
        """From the highest priority down, with those that are disabled."""
        return tuple(Pack(*members) for members in self._job.packs())

    def contents(self, pack: Pack) -> PackContents:
        return PackContents(**self._job.contents(self.packs.index(pack)))

    def sorted_ini(self) -> bytes:
        """A scenery_packs.ini in the recommended order, with as few lines moved as can be."""
        return self._job.sorted_ini()

    def _airport(self, found: Any) -> InstalledAirport:
        listing, path, ranks = found
        shelf = self._shelves.setdefault(path, Shelf(path, self._options))
        airport = InstalledAirport(listing, shelf)
        names = [self.packs[rank].name for rank in ranks if rank is not None]
        airport.pack, airport.path, airport.hides = (
            names[0] if names else None,
            path,
            tuple(names[1:]),
        )
        return airport

    def airport(self, id: str) -> InstalledAirport:
        """The winner for an ID in any letter case."""
        return self._airport(self._job.airport(id))

    def airports(self) -> list[InstalledAirport]:
        """All the winners."""
        return list(map(self._airport, self._job.airports()))

    def nearest(self, position: Position, count: int = 1) -> list[InstalledAirport]:
        """The winners nearest to a longitude and latitude, nearest first."""
        return list(map(self._airport, self._job.nearest(position, count)))

    def tile(self, west: int, south: int) -> list[Layer]:
        """The overlays that load there, from the highest down, and last the base mesh."""
        return [Layer(self.packs[rank].name, *rest) for rank, *rest in self._job.tile(west, south)]

    def __repr__(self) -> str:
        return f"Installation({self._root!r})"

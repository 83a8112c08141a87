"""Where bytes come from and go, and the options that every call takes."""

import os
from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum, auto
from typing import IO, Literal, NamedTuple, Self, TypedDict, cast

from . import _core

FilePath = str | os.PathLike[str]
Source = FilePath | bytes | bytearray | memoryview | IO[bytes]
Destination = FilePath | IO[bytes] | None


class Encoding(StrEnum):
    """How a file stores its curves. X-Plane loads only LEGACY."""

    LEGACY = auto()
    VC = auto()


class Format(StrEnum):
    """A kind of file. TEXT is DSFTool's, and a PACK is a folder for Custom Scenery."""

    APT = auto()
    DSF = auto()
    TEXT = auto()
    GEOJSON = auto()
    SVG = auto()
    OBJ = auto()
    OBJ8 = auto()
    HERMITE = auto()
    PACK = auto()


class Compression(StrEnum):
    """X-Plane loads a tile in SEVEN_ZIP, and nothing else that is compressed."""

    NONE = auto()
    GZIP = auto()
    SEVEN_ZIP = "7z"
    APZ = auto()


class Options(TypedDict, total=False):
    """Keywords of every call that reads or writes files."""

    strict: bool
    """Make the first warning an error."""
    jobs: int
    """Threads to use, or 0 for one on each core. Default 1."""
    progress: Callable[[str, int, int], object] | None
    """Told a file's name, the bytes done and their total, which is 0 if unknown."""
    rescue: bool
    """Read a tile whose MD5 is wrong."""
    roads: Literal["guess", "draped", "absolute"]
    """What the elevations of a tile's roads mean."""
    limits: Mapping[Literal["line", "chain", "pool", "unpacked"], int]


class Target(NamedTuple):
    """An output, and how to write it."""

    file: Destination
    overwrite: bool = False
    compress: str | None = None
    in_place: bool = False
    backup: bool = True
    whole_pack: bool = False


def readable_again(source: Source) -> str | bytes:
    """The same source in a form that can be opened later, from any working folder."""
    if isinstance(source, str | os.PathLike):
        return os.path.abspath(source)
    data = source.read() if hasattr(source, "read") else source
    if not isinstance(data, bytes | bytearray | memoryview):
        raise TypeError(f"expected a path, bytes or a binary file, not {type(source).__name__}")
    return bytes(data)


def several(sources: Source | Iterable[Source]) -> list[Source]:
    """A path or a file is one source, although it can be iterated."""
    if isinstance(sources, str | os.PathLike | bytes | bytearray | memoryview) or hasattr(
        sources, "read"
    ):
        return [cast(Source, sources)]
    return list(sources)


def format_for(destination: Destination, format: str | None) -> str | None:
    """`format`, or else what the name says. None if there is no name, or it says only "packed"."""
    if format is not None or not isinstance(destination, str | os.PathLike):
        return format
    guess, packed = _core.guess_format(destination)
    if guess is None and not packed:
        raise ValueError(f"the name {os.fspath(destination)!r} says no format: pass format=")
    return guess


class Closing:
    """Holds files or memory of the library until it is closed or collected."""

    _job: _core.Job

    def close(self) -> None:
        """Let them go now. Whatever it has given stays usable."""
        self._job.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

"""Exceptions and warnings."""

import codecs
import sys
import warnings
from collections.abc import Iterable
from dataclasses import dataclass


def _as_latin_1(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("latin-1"), error.end


# As everywhere in xpsc, bytes that are not UTF-8 are Latin-1.
codecs.register_error("xpsc.latin-1", _as_latin_1)


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """An error or a warning: what happened, where, and what to do about it."""

    code: str
    """A name that stays the same in later releases, such as "unknown-row"."""
    message: str
    remedy: str
    file: str | None
    line: int | None
    column: int | None
    offset: int | None
    """The place in a tile, in bytes."""
    is_error: bool
    pack: str | None

    def __str__(self) -> str:
        parts = (self.file, self.line, self.column)
        place = ":".join(str(part) for part in parts if part is not None)
        if self.offset is not None:
            place += f" at byte {self.offset}"
        return f"{place}{': ' if place else ''}{self.message}; {self.remedy} [{self.code}]"


class _Diagnosed(Exception):
    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic)
        self.diagnostic = diagnostic
        self.code = diagnostic.code
        self.file = diagnostic.file
        self.line = diagnostic.line
        self.remedy = diagnostic.remedy


class SceneryWarning(_Diagnosed, UserWarning):
    """Something odd that did not stop a call. Only the first ten of one `code` are given."""


class Error(_Diagnosed):
    """A call failed. It has a `code`, `file`, `line` and `remedy`, and the whole `diagnostic`."""


class ArgumentError(Error, ValueError):
    """A value that the call does not accept."""


class DataError(Error):
    """The input is not scenery, is malformed, or does not match its checksum."""


class UnsupportedError(Error):
    """The input is valid, but the output cannot hold it."""


class LimitError(Error):
    """The input is past one of the limits."""


class NotFoundError(Error, LookupError):
    """The airport or item is not there."""


class FileError(Error, OSError):
    """Reading or writing failed."""


class MissingFileError(FileError, FileNotFoundError):
    """There is no such file."""


class ExistingFileError(FileError, FileExistsError):
    """The output exists, or someone else has changed it since it was read."""


# By xpsc_status, whose numbers never change.
_ERRORS: dict[int, type[Error]] = {
    2: ArgumentError,
    4: FileError,
    5: ExistingFileError,
    6: DataError,
    7: DataError,
    8: DataError,
    9: UnsupportedError,
    10: LimitError,
    13: NotFoundError,
    16: UnsupportedError,
}


def error_for(status: int, diagnostic: Diagnostic) -> Error:
    if diagnostic.code == "no-such-file":
        return MissingFileError(diagnostic)
    return _ERRORS.get(status, Error)(diagnostic)


def warn(diagnostics: Iterable[Diagnostic]) -> None:
    """Each is put down to the line that called this package."""
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    for diagnostic in diagnostics:
        warnings.warn(SceneryWarning(diagnostic), stacklevel=level)

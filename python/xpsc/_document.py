"""One airport of an apt.dat, held in memory to be edited."""

from collections.abc import Iterator
from typing import IO, Self, Unpack

from . import _core
from ._features import CHAINS, Feature, Geometry, Kind
from ._files import Closing, Compression, FilePath, Options, Source, Target, readable_again
from ._paths import Path, Position
from ._rows import Row

Entry = Row | Feature


class Document(Closing):
    """
    A list of an airport's rows, in which each pavement, line and boundary is one Feature. Entry 0
    is the airport's own row. Every edit can be undone, and saving changes only the lines edited.
    """

    _job: _core.Document

    def __init__(
        self,
        source: Source,
        id: str | None = None,
        *,
        keep_going: bool = False,
        **options: Unpack[Options],
    ) -> None:
        """Load the airport with this ID, or the first. `keep_going` passes over broken chains."""
        self._source: str | bytes | None = readable_again(source)
        self._job = _core.Document(self._source, id, None, keep_going, options)

    @classmethod
    def new(cls, id: str, name: str, *, elevation_ft: int = 0, **options: Unpack[Options]) -> Self:
        """Begin a file with an airport that has nothing yet."""
        document = cls.__new__(cls)
        row = Row("airport", id=id, name=name, elevation_ft=elevation_ft)
        document._source, document._job = None, _core.Document(None, None, row, False, options)
        return document

    def __len__(self) -> int:
        return self._job.count()

    def _index(self, index: int) -> int:
        return range(len(self))[index]

    def __getitem__(self, index: int) -> Entry:
        raw, paths, styles = self._job.entry(self._index(index))
        row = Row._of(raw)
        if paths is None:
            return row
        kind = Kind(row.row_type or Kind.LINE)
        geometry = Geometry.LINES if kind == Kind.LINE else Geometry.AREA
        name, code = row.fields.get("name", ""), row.fields.get("surface")
        surface = None if code is None else _core.surface_name(code)
        rings = tuple(map(Path._of, paths))
        return Feature(kind, geometry, rings, name, surface=surface, row=row, styles=styles)

    def __iter__(self) -> Iterator[Entry]:
        return iter([self[index] for index in range(len(self))])

    def _put(self, index: int, entry: Entry, inserted: bool) -> None:
        if isinstance(entry, Feature):
            if entry.kind not in CHAINS:
                raise ValueError(f"give a {entry.kind} as its Row")
            entry = entry._with_row()
        elif not isinstance(entry, Row):
            raise TypeError(f"an entry is a Row or a Feature, not {type(entry).__name__}")
        self._job.put(index, entry, inserted)

    def __setitem__(self, index: int, entry: Entry) -> None:
        self._put(self._index(index), entry, inserted=False)

    def insert(self, index: int, entry: Entry) -> None:
        """Put it before `index`. If the file's version is too old for it, that is raised."""
        self._put(range(len(self) + 1)[index - (index < 0)], entry, inserted=True)

    def append(self, entry: Entry) -> None:
        self.insert(len(self), entry)

    def __delitem__(self, index: int) -> None:
        """The rows that belong to it go too, such as a stand's metadata or a node's edges."""
        self._job.remove(self._index(index))

    def parent(self, index: int) -> int:
        """The entry that this one belongs to. For most that is 0."""
        return self._job.parent(self._index(index))

    def move_vertex(self, index: int, point: int, to: Position, *, path: int = 0) -> None:
        """Move `self[index].paths[path].points[point]`, with its handles."""
        self._job.move_vertex(self._index(index), path, point, to)

    def insert_vertex(self, index: int, point: int, t: float = 0.5, *, path: int = 0) -> None:
        """Split the segment that leaves that vertex. The shape stays."""
        self._job.insert_vertex(self._index(index), path, point, t)

    def delete_vertex(self, index: int, point: int, *, path: int = 0) -> None:
        """Join its neighbours."""
        self._job.delete_vertex(self._index(index), path, point)

    def undo(self) -> bool:
        """False if there is nothing to undo."""
        return self._job.undo()

    def redo(self) -> bool:
        return self._job.redo()

    def save(
        self,
        destination: FilePath | IO[bytes] | None = None,
        *,
        overwrite: bool = False,
        compress: Compression | str | None = None,
    ) -> None:
        """
        Write the whole file, by default over the one that it was loaded from. That is refused if
        anyone else has changed it since.
        """
        if destination is None:
            if not isinstance(self._source, str):
                raise ValueError("this document came from no path, so it needs a destination")
            destination, overwrite = self._source, True
        self._job.save(Target(destination, overwrite, compress))

    def __bytes__(self) -> bytes:
        return self._job.save(Target(None))

    def __repr__(self) -> str:
        return f"<Document of {self[0]!r}: {len(self)} entries>"

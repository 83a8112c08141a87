"""Rows of apt.dat. Their names and fields are the library's."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any, Self

from . import _core

ROW_TYPES: Mapping[int, tuple[str, Mapping[str, str]]] = MappingProxyType(_core.ROW_TYPES)
"""For each row code, its name, and the type of each of its fields in their order."""

_CODES = {name: code for code, (name, _) in ROW_TYPES.items()}


def decode(data: bytes) -> str:
    return data.decode("utf-8", "xpsc.latin-1")


# For each type of field: its default, and the ways from and to what the library stores.
_TYPES: dict[str, tuple[Any, Callable[[Any], Any], Callable[[Any], Any]]] = {
    "integer": (0, int, lambda value: value.__index__()),
    "real": (0.0, float, float),
    "degrees": (0, _core.float_degrees, _core.exact_degrees),
    "pair": ((0, 0), tuple, tuple),
    "text": (b"", decode, str.encode),
    "styles": ((), tuple, tuple),
}


class Row:
    """
    One line of an apt.dat, whose fields are attributes. It cannot be changed; see `replace`.

    >>> Row("windsock", lat=47.5, lon=-122.3, name="North").code
    19
    """

    __slots__ = ("_raw",)
    _raw: "_core._Row"

    def __init__(self, code: int | str, /, **fields: Any) -> None:
        """`code` is a number or a name of ROW_TYPES. A field that is left out is 0 or empty."""
        number = _CODES.get(code, 0) if isinstance(code, str) else code
        if number not in ROW_TYPES:
            raise ValueError(f"apt.dat has no row {code!r}; xpsc.ROW_TYPES lists them")
        self._raw = number, tuple(_TYPES[t][0] for t in ROW_TYPES[number][1].values()), b"", b"", 0
        self._raw = self.replace(**fields)._raw

    @classmethod
    def _of(cls, raw: "_core._Row") -> Self:
        row = cls.__new__(cls)
        row._raw = raw
        return row

    @property
    def code(self) -> int:
        """Negative for a blank line, a comment, or a row that could not be read."""
        return self._raw[0]

    @property
    def row_type(self) -> str | None:
        """The name of its code, such as "runway"."""
        return ROW_TYPES[self.code][0] if self.code in ROW_TYPES else None

    @property
    def text(self) -> str:
        """The line as it was read. Empty for a new row."""
        return decode(self._raw[2])

    @property
    def line(self) -> int | None:
        return self._raw[4] or None

    def _types(self) -> Mapping[str, str]:
        return ROW_TYPES[self.code][1] if self.code in ROW_TYPES else {}

    @property
    def fields(self) -> dict[str, Any]:
        pairs = zip(self._types().items(), self._raw[1], strict=True)
        return {name: _TYPES[kind][1](value) for (name, kind), value in pairs}

    def replace(self, **changes: Any) -> Self:
        """A copy with these fields. When it is written, the others keep their spelling."""
        types, old = self._types(), self.fields
        values = dict(zip(types, self._raw[1], strict=True))
        for name, value in changes.items():
            if name not in types:
                raise TypeError(f"row {self.code} has no field {name!r}, only: {', '.join(types)}")
            if value != old[name]:
                values[name] = _TYPES[types[name]][2](value)
        return self._of((self.code, tuple(values.values()), *self._raw[2:]))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._types():
            raise AttributeError(f"this row has no field {name!r}")
        return self.fields[name]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Row) and self._raw[:2] == other._raw[:2]

    def __hash__(self) -> int:
        return hash(self._raw[:2])

    def __repr__(self) -> str:
        if self.row_type is None:
            return f"<Row {self.text!r}>"
        fields = "".join(f", {name}={value!r}" for name, value in self.fields.items())
        return f"Row({self.row_type!r}{fields})"

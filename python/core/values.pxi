# Text, names and positions, to and from C.

cdef bytes bytes_of(xpsc_text text):
    return text.data[:text.size] if text.size else b""

cdef str str_of(xpsc_text text):
    return text.data[:text.size].decode("utf-8", "xpsc.latin-1") if text.size else ""

cdef name_of(const char *name):
    return name.decode("utf-8", "xpsc.latin-1") if name else None

cdef file_name_of(const char *path):
    return os.fsdecode(<bytes>path) if path else None

cdef xpsc_text text_of(bytes data) except *:
    """The caller keeps `data`."""
    return xpsc_text(data, len(data))

cdef xpsc_point point_of(pair) except *:
    x, y = pair
    return xpsc_point(x, y)

cdef tuple pair_of(xpsc_point point):
    return point.x, point.y

cdef bint is_path(thing) except -1:
    return isinstance(thing, (str, os.PathLike))

cdef int number_of(name, tuple names, str what) except -1:
    """The value of a C enum whose names are `names`."""
    if name is None or name not in names:
        raise ValueError(f"{what} must be one of {', '.join(filter(None, names))}, not {name!r}")
    return names.index(name)

cdef bytes c_string(text):
    encoded = text if isinstance(text, bytes) else str.encode(text)
    if b"\0" in encoded:
        raise ValueError(f"{text!r} has a null character")
    return encoded

cdef bytes c_path(path):
    if not is_path(path):
        raise TypeError(f"expected a path, not {type(path).__name__}")
    return c_string(os.fsencode(path))

cdef dict members_of(dict summary):
    del summary["size"]
    return summary

cdef tuple up_to_none(list names):
    return tuple(names[:names.index(None, 1)])

# A comprehension outside a function makes Cython 3.3 lose references to None.
cdef tuple library_names():
    cdef int i
    return (up_to_none([name_of(xpsc_format_name(<xpsc_format>i)) for i in range(64)]),
            up_to_none([name_of(xpsc_compression_name(<xpsc_compression>i)) for i in range(64)]),
            up_to_none([name_of(xpsc_feature_kind_name(<xpsc_feature_kind>i)) for i in range(64)]))

FORMATS, COMPRESSIONS, KINDS = library_names()
cdef tuple ENCODINGS = ("legacy", "vc")
cdef tuple GEOMETRIES = ("none", "points", "lines", "area")
cdef tuple HEIGHT_MODES = ("ground", "msl", "agl")
VERSION = name_of(xpsc_version())


def holds_files(thing):
    return is_path(thing) and xpsc_holds_files(c_path(thing))


def guess_format(path):
    """The format that a file's name says, or None; and whether it says a compression."""
    cdef xpsc_format format = XPSC_FORMAT_UNKNOWN
    cdef xpsc_compression compression = XPSC_COMPRESSION_NONE
    xpsc_guess_from_name(c_path(path), &format, &compression)
    return FORMATS[<int>format], compression != XPSC_COMPRESSION_NONE

# Rows of apt.dat, by the library's schema. Their values stay exact: text is bytes, and degrees are
# the integers that the library has.

cdef tuple fields_of(int32_t code):
    """The name, type and offset of each."""
    cdef field_type type
    cdef size_t offset
    fields = []
    while name := name_of(xpsc_apt_code_field(code, len(fields), &type, &offset)):
        fields.append((name, <int>type, offset))
    return tuple(fields)

cdef dict schema():
    cdef int32_t code = 0
    rows = {}
    while code := xpsc_apt_code_after(code):
        rows[code] = fields_of(code)
    return rows

cdef dict row_types():
    types = ("integer", "real", "degrees", "degrees", "pair", "text", "text", "styles")
    return {code: (name_of(xpsc_apt_code_name(code)), {name: types[i] for name, i, _ in fields})
            for code, fields in FIELDS.items()}

cdef dict FIELDS = schema()
ROW_TYPES = row_types()

cdef tuple styles_of(xpsc_apt_styles styles):
    return tuple([styles.values[i] for i in range(styles.count)])

cdef xpsc_apt_styles c_styles_of(Job job, styles) except *:
    cdef tuple codes = tuple(styles)
    cdef int32_t *values = <int32_t *>job.array(len(codes), sizeof(int32_t))
    for i, code in enumerate(codes):
        values[<size_t>i] = code
    return xpsc_apt_styles(values, len(codes))

cdef tuple row_of(const xpsc_apt_row *row):
    cdef int type
    cdef size_t offset
    values = []
    for _, type, offset in FIELDS.get(row.code, ()):
        at = <const char *>row + offset
        if type == XPSC_APT_FIELD_INTEGER:
            values.append((<int32_t *>at)[0])
        elif type == XPSC_APT_FIELD_REAL:
            values.append((<double *>at)[0])
        elif type == XPSC_APT_FIELD_LATITUDE or type == XPSC_APT_FIELD_LONGITUDE:
            values.append((<int64_t *>at)[0])
        elif type == XPSC_APT_FIELD_PAIR:
            values.append(((<xpsc_apt_pair *>at).named, (<xpsc_apt_pair *>at).other))
        elif type == XPSC_APT_FIELD_STYLES:
            values.append(styles_of((<xpsc_apt_styles *>at)[0]))
        else:
            values.append(bytes_of((<xpsc_text *>at)[0]))
    return row.code, tuple(values), bytes_of(row.text), bytes_of(row.ending), row.line

cdef xpsc_text kept_text(Job job, bytes data) except *:
    return xpsc_text(job.keep(data), len(data))

cdef xpsc_apt_row *c_row_of(Job job, made) except NULL:
    cdef int type
    cdef size_t offset
    cdef xpsc_apt_row *row = <xpsc_apt_row *>job.array(1, sizeof(xpsc_apt_row))
    row.code, values, text, ending, row.line = made._raw
    row.text, row.ending = kept_text(job, text), kept_text(job, ending)
    for (_, type, offset), value in zip(FIELDS.get(row.code, ()), values):
        at = <char *>row + offset
        if type == XPSC_APT_FIELD_INTEGER:
            (<int32_t *>at)[0] = value
        elif type == XPSC_APT_FIELD_REAL:
            (<double *>at)[0] = value
        elif type == XPSC_APT_FIELD_LATITUDE or type == XPSC_APT_FIELD_LONGITUDE:
            (<int64_t *>at)[0] = value
        elif type == XPSC_APT_FIELD_PAIR:
            (<xpsc_apt_pair *>at).named, (<xpsc_apt_pair *>at).other = value
        elif type == XPSC_APT_FIELD_STYLES:
            (<xpsc_apt_styles *>at)[0] = c_styles_of(job, value)
        else:
            (<xpsc_text *>at)[0] = kept_text(job, value)
    return row

cdef tuple all_styles_of(const xpsc_apt_feature *feature):
    return tuple([styles_of(feature.styles[i]) for i in range(feature.style_count)])

cdef tuple chain_of(const xpsc_apt_feature *feature):
    """A pavement, line or boundary."""
    return (row_of(&feature.header), paths_of(feature.paths, feature.path_count),
            all_styles_of(feature))

cdef int fill_chain(Job job, xpsc_apt_feature *feature, made) except -1:
    cdef tuple paths = tuple(made.paths), styles = tuple(made.styles)
    all_styles = <xpsc_apt_styles *>job.array(len(styles), sizeof(xpsc_apt_styles))
    for i, each in enumerate(styles):
        all_styles[<size_t>i] = c_styles_of(job, each)
    feature.size = sizeof(xpsc_apt_feature)
    feature.header = c_row_of(job, made.row)[0]
    feature.paths, feature.path_count = c_paths_of(job, paths), len(paths)
    feature.styles, feature.style_count = all_styles, len(styles)
    return 0


def exact_degrees(double degrees):
    return xpsc_apt_at(degrees, 0).lat


def float_degrees(int64_t exact):
    return xpsc_degrees_to_double(exact)


def surface_name(int32_t code):
    return name_of(xpsc_apt_surface_name(code)) or str(code)


def surface_code(name):
    code = xpsc_apt_surface_code(c_string(name))
    if code < 0:
        raise ValueError(f"there is no surface {name!r}")
    return code

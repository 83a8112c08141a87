# Reading features, one by one or as columns.

cdef dict traits_of(const xpsc_feature_traits *t):
    return dict(
        draw_order=t.draw_order, density_level=t.density_level[0] if t.density_level else None,
        parameter=t.parameter[0] if t.parameter else None,
        subtype=t.subtype[0] if t.subtype else None, heading=t.heading,
        levels=(t.levels[0], t.levels[1]), height_mode=HEIGHT_MODES[<int>t.height],
        walls=<bint>t.walls)

# One feature in the columns. xpsc._arrays has the same layout; NaN stands for "none".
cdef struct Record:
    double draw_order, heading, density_level, parameter, subtype
    int32_t kind, surface
    int64_t paths_end

# The features of one geometry, each part in a sink of its own.
cdef struct Columns:
    xpsc_sink *records
    xpsc_sink *texts
    xpsc_sink *coordinates
    xpsc_sink *path_ends
    int64_t path_count, point_count

cdef status put_text(xpsc_sink *sink, xpsc_text text, diagnostic *err) noexcept nogil:
    """A NUL follows it, so it is cut at any of its own."""
    cdef const char *end = <const char *>memchr(text.data, 0, text.size) if text.size else NULL
    if text.size:
        result = xpsc_sink_write(sink, text.data, <size_t>(end - text.data) if end else text.size, err)
        if result != XPSC_OK:
            return result
    return xpsc_sink_write(sink, <const char *>"", 1, err)

cdef status put_path(Columns *out, xpsc_path path, size_t least, bint ring,
                     diagnostic *err) noexcept nogil:
    """A ring repeats its first point, and so does any path that has fewer than `least`."""
    cdef xpsc_point[256] block
    cdef size_t count = max(path.count + ring, least), i, filled = 0
    cdef const xpsc_path_point *point
    cdef status result = XPSC_OK
    for i in range(count):
        point = &path.points[i if i < path.count else 0]
        block[filled] = xpsc_point(point.x, point.y)
        filled += 1
        if filled == 256 or i + 1 == count:
            result = xpsc_sink_write(out.coordinates, block, filled * sizeof(xpsc_point), err)
            filled = 0
    out.path_count += 1
    out.point_count += count
    if result != XPSC_OK:
        return result
    return xpsc_sink_write(out.path_ends, &out.point_count, sizeof(int64_t), err)


cdef class FeatureReader(Job):
    cdef reader *reader
    cdef const xpsc_feature *feature
    cdef xpsc_feature_traits traits
    cdef uint64_t wanted  # A bit for each kind.

    def __init__(self, source, kinds, airport, options):
        cdef xpsc_feature_options how
        self._configure(**options)
        with self:
            for kind in KINDS if kinds is None else kinds:
                self.wanted |= <uint64_t>1 << number_of(kind, KINDS, "a kind")
            memset(&how, 0, sizeof(how))
            how.size, how.airport, how.dsf = sizeof(how), self.string(airport), &self.dsf
            how.flags = XPSC_FEATURES_INTERPRET
            opened = self.source(source)
            with nogil:
                result = xpsc_feature_reader_new(opened, &how, &self.reader, &self.err)
            self.own(result, &self.reader, <void *>xpsc_feature_reader_free)

    cdef status advance(self) noexcept nogil:
        """Go to the next wanted feature that has a shape or a row."""
        while True:
            result = xpsc_feature_next(self.reader, &self.feature, &self.err)
            if result != XPSC_OK:
                return result
            if self.wanted >> self.feature.kind & 1 and (self.feature.path_count or self.feature.row):
                memset(&self.traits, 0, sizeof(self.traits))
                self.traits.size = sizeof(self.traits)
                return xpsc_feature_get_traits(self.reader, &self.traits, &self.err)

    def next(self):
        """The members of an xpsc.Feature, or None at the end."""
        with self:
            with nogil:
                result = self.advance()
            if not self.check(result):
                return None
            f = self.feature
            return dict(
                traits_of(&self.traits), kind=KINDS[<int>f.kind],
                geometry=GEOMETRIES[<int>f.geometry], paths=paths_of(f.paths, f.path_count),
                name=str_of(f.name), airport=str_of(f.airport),
                surface=surface_name(f.surface) if f.surface else None,
                row=row_of(f.row) if f.row else None, styles=all_styles_of(f.apt) if f.apt else (),
                textures=paths_of(f.textures, f.path_count if f.textures else 0))

    cdef status put_feature(self, Columns *out, builder *flat, double tolerance) noexcept nogil:
        cdef const xpsc_feature *f = self.feature
        cdef const xpsc_feature_traits *t = &self.traits
        cdef const xpsc_path *paths = f.paths
        cdef size_t count = f.path_count, least = 1, i
        cdef bint area = f.geometry == XPSC_GEOMETRY_AREA
        cdef status result = XPSC_OK
        if f.geometry != XPSC_GEOMETRY_POINTS:
            least = 4 if area else 2
            xpsc_path_builder_clear(flat)
            for i in range(count):
                if result == XPSC_OK:
                    result = xpsc_earth_flatten(self.context, paths[i], tolerance, flat, &self.err)
            if result == XPSC_OK:
                result = xpsc_path_builder_paths(flat, &paths, &count, &self.err)
        for i in range(count):
            if result == XPSC_OK and paths[i].count:
                result = put_path(
                    out, paths[i], least, area or (paths[i].closed and least > 1), &self.err)
        cdef Record record = Record(
            t.draw_order, t.heading, t.density_level[0] if t.density_level else NAN,
            t.parameter[0] if t.parameter else NAN, t.subtype[0] if t.subtype else NAN, f.kind,
            f.surface, out.path_count)
        if result == XPSC_OK:
            result = xpsc_sink_write(out.records, &record, sizeof(record), &self.err)
        if result == XPSC_OK:
            result = put_text(out.texts, f.name, &self.err)
        return put_text(out.texts, f.airport, &self.err) if result == XPSC_OK else result

    def columns(self, double tolerance):
        """For points, lines and areas: the bytes of each member of Columns."""
        cdef Columns[3] all
        with self:
            flat = new_builder(self)
            for i in range(3):
                all[i] = Columns(
                    self.sink(None), self.sink(None), self.sink(None), self.sink(None), 0, 0)
            with nogil:
                result = self.advance()
                while result == XPSC_OK:
                    if self.feature.geometry != XPSC_GEOMETRY_NONE and self.feature.path_count:
                        result = self.put_feature(&all[<int>self.feature.geometry - 1], flat, tolerance)
                    if result == XPSC_OK:
                        result = self.advance()
            self.check(result)
            return [(self.commit(each.records), self.commit(each.texts),
                     self.commit(each.coordinates), self.commit(each.path_ends)) for each in all]

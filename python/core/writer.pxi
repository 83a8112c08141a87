# Converting, and making scenery from features.

@cython.internal
cdef class Conversion:
    """The options of a conversion. What they point to belongs to the job."""

    cdef xpsc_convert_options options
    cdef xpsc_point origin

    def __init__(self, Job job not None, target, *, tolerance=0, airport=None, to="legacy",
                 fit=True, kind="other", surface=None, style=None, definition=None, parameter=0,
                 subtype=0, origin=None, scale=0, width=0, spacing=0, vertices=False, zones=False):
        cdef xpsc_convert_options *o = &self.options
        o.size, o.dsf, o.existing = sizeof(o[0]), &job.dsf, existing_of(target)
        o.raster_prefix = job.path_or_null(target.file if is_path(target.file) else None)
        o.read_side_files = True
        o.tolerance, o.airport, o.straight = tolerance, job.string(airport), not fit
        o.encoding = <xpsc_encoding>number_of(to, ENCODINGS, "to")
        o.kind = <xpsc_feature_kind>number_of(kind, KINDS, "kind")
        o.surface, o.style = job.string(surface), job.string(style)
        o.definition, o.parameter, o.subtype = job.string(definition), parameter, subtype
        o.scale, o.width, o.spacing = scale, width, spacing
        o.views = (XPSC_VIEW_VERTICES if vertices else 0) | (XPSC_VIEW_ZONES if zones else 0)
        if origin is not None:
            self.origin, o.origin = point_of(origin), &self.origin
        job.kept.append(self)

cdef const xpsc_convert_options *conversion(Job job, target, how) except NULL:
    cdef Conversion made = Conversion.__new__(Conversion)
    made.__init__(job, target, **how)
    return &made.options


def convert(source, target, format, how, options):
    """With no `format`, scenery keeps its own, and anything else becomes an apt.dat."""
    cdef xpsc_format written = XPSC_FORMAT_UNKNOWN
    cdef Job job = one_call(options)
    with job:
        chosen = conversion(job, target, how)
        if holds_files(source):
            folder, sink = job.path(source), job.output(target)
            with nogil:
                result = xpsc_draw_pack(job.context, folder, sink, chosen, &job.err)
        else:
            opened = job.source(source)
            if format is not None:
                written = <xpsc_format>number_of(format, FORMATS, "format")
            else:
                job.check(xpsc_source_identify(opened, &written, NULL, &job.err))
                written = written if written == XPSC_FORMAT_DSF else XPSC_FORMAT_APT
            sink = job.output(target, opened, written)
            with nogil:
                result = xpsc_convert(opened, sink, written, chosen, &job.err)
        job.check(result)
        return job.commit(sink)


cdef int fill_traits(Job job, xpsc_feature_traits *t, made) except -1:
    cdef int32_t *numbers = <int32_t *>job.array(3, sizeof(int32_t))
    t.size, t.draw_order, t.heading = sizeof(t[0]), made.draw_order, made.heading
    t.levels[0], t.levels[1] = made.levels
    t.height = <xpsc_dsf_height>number_of(made.height_mode, HEIGHT_MODES, "height_mode")
    t.walls = made.walls
    if made.density_level is not None:
        numbers[0], t.density_level = made.density_level, &numbers[0]
    if made.parameter is not None:
        numbers[1], t.parameter = made.parameter, <uint32_t *>&numbers[1]
    if made.subtype is not None:
        numbers[2], t.subtype = made.subtype, <uint32_t *>&numbers[2]
    return 0

cdef int fill_feature(Job job, xpsc_feature *f, made) except -1:
    cdef tuple paths = tuple(made.paths), textures = tuple(made.textures)
    cdef xpsc_apt_feature *chain
    f.size = sizeof(f[0])
    f.kind = <xpsc_feature_kind>number_of(made.kind, KINDS, "kind")
    f.geometry = <xpsc_geometry>number_of(made.geometry, GEOMETRIES, "geometry")
    f.paths, f.path_count = c_paths_of(job, paths), len(paths)
    f.name = kept_text(job, c_string(made.name))
    f.airport = kept_text(job, c_string(made.airport))
    if textures:
        if len(textures) != len(paths):
            raise ValueError("there must be a texture for each path")
        f.textures = c_paths_of(job, textures)
        for i in range(f.path_count):
            if f.textures[i].count != f.paths[i].count:
                raise ValueError("textures must match paths point for point")
    if made.row is not None:
        f.row = c_row_of(job, made.row)
    if made._is_chain:
        f.apt = chain = <xpsc_apt_feature *>job.array(1, sizeof(xpsc_apt_feature))
        fill_chain(job, chain, made)
        chain.paths, chain.path_count = f.paths, f.path_count
    return 0


cdef class FeatureWriter(Job):
    cdef writer *writer
    cdef xpsc_sink *out

    def __init__(self, target, format, how, options):
        self._configure(**options)
        with self:
            chosen = conversion(self, target, how)
            if format == "pack":
                result = xpsc_feature_writer_new_pack(
                    self.context, self.path(target.file), compression_of(target), chosen,
                    &self.writer, &self.err)
            else:
                written = number_of(format, FORMATS, "format")
                self.out = self.output(target)
                result = xpsc_feature_writer_new(
                    self.out, <xpsc_format><int>written, chosen, &self.writer, &self.err)
            self.own(result, &self.writer, <void *>xpsc_feature_writer_free)

    def write(self, made, properties):
        cdef Job arguments = one_call()
        with self, arguments:
            feature = <xpsc_feature *>arguments.array(1, sizeof(xpsc_feature))
            traits = <xpsc_feature_traits *>arguments.array(1, sizeof(xpsc_feature_traits))
            fill_feature(arguments, feature, made)
            fill_traits(arguments, traits, made)
            for key, value in properties.items():
                self.check(xpsc_feature_writer_set(
                    self.writer, arguments.string(key), arguments.string(str(value)), &self.err))
            with nogil:
                result = xpsc_feature_write(self.writer, feature, traits, &self.err)
            self.check(result)

    def add(self, source):
        with self:
            mark, kept = self.owned_count, len(self.kept)
            try:
                opened = self.source(source)
                with nogil:
                    result = xpsc_feature_writer_import(self.writer, opened, &self.err)
                self.check(result)
            finally:
                self.release_down_to(mark)
                del self.kept[kept:]

    def finish(self):
        with self:
            self.give_warnings()
            with nogil:
                result = xpsc_feature_writer_finish(self.writer, &self.err)
            self.check(result)
            return self.commit(self.out) if self.out else b""

# Meshes, rasters and elevation. Arrays come and go as bytes.

cdef extern from "Python.h":
    int PyByteArray_Resize(object, Py_ssize_t) except -1

cdef bytearray copy_of(const void *data, size_t size):
    cdef bytearray made = bytearray(size)
    if size:
        memcpy(<char *>made, data, size)
    return made

cdef xpsc_dsf_raster header_of(raster) except *:
    width, height, scale, offset, flags, sample_size = raster._header
    return xpsc_dsf_raster(width, height, scale, offset, flags, 1, sample_size)

cdef xpsc_raster c_raster_of(Job job, name, raster) except *:
    """None is one without samples."""
    cdef xpsc_raster made
    memset(&made, 0, sizeof(made))
    made.size, made.name = sizeof(made), kept_text(job, c_string(name))
    if raster is not None:
        made.header, made.samples = header_of(raster), kept_text(job, raster._samples)
    return made


def raster_values(raster):
    cdef Job job = one_call()
    with job:
        made = c_raster_of(job, "", raster)
        values = bytearray(int(made.header.width) * int(made.header.height) * sizeof(double))
        job.check(xpsc_raster_values(&made, <double *><char *>values, &job.err))
        return values


def raster_samples(raster, bytes values not None):
    """`values` as the raster's header would store them."""
    cdef xpsc_dsf_raster header = header_of(raster)
    cdef Job job = one_call()
    count = int(header.width) * int(header.height)
    if len(values) != count * sizeof(double):
        raise ValueError("the values do not have the raster's shape")
    samples = bytearray(count * header.sample_size)
    with job:
        job.check(xpsc_raster_encode(
            &header, <const double *><const char *>values, <char *>samples, &job.err))
        return bytes(samples)


def set_rasters(source, target, dict rasters not None, options):
    cdef list pairs = list(rasters.items())
    cdef size_t count = len(pairs)
    cdef Job job = one_call(options)
    with job:
        made = <xpsc_raster *>job.array(count, sizeof(xpsc_raster))
        for i in range(count):
            made[i] = c_raster_of(job, pairs[i][0], pairs[i][1])
        opened = job.source(source)
        sink = job.output(target, opened)
        with nogil:
            result = xpsc_dsf_set_rasters(opened, sink, made, count, &job.dsf, &job.err)
        job.check(result)
        return job.commit(sink)


cdef int write_patch(Job job, xpsc_dsf_writer *out, tuple parts) except -1:
    cdef xpsc_terrain_patch patch
    cdef bytes terrain, vertices, triangles
    memset(&patch, 0, sizeof(patch))
    terrain, vertices, patch.planes, triangles, solid, overlay, patch.lod_near, patch.lod_far = parts
    patch.size, patch.terrain = sizeof(patch), text_of(terrain)
    patch.flags = (XPSC_PATCH_SOLID if solid else 0) | (XPSC_PATCH_OVERLAY if overlay else 0)
    patch.vertices = <const double *><const char *>vertices
    patch.vertex_count = <size_t>len(vertices) // sizeof(double) // patch.planes
    patch.triangles = <const uint32_t *><const char *>triangles
    patch.triangle_count = <size_t>len(triangles) // (3 * sizeof(uint32_t))
    with nogil:
        result = xpsc_dsf_write_patch(out, &patch, &job.err)
    return job.check(result)


def write_mesh(target, int west, int south, patches, rasters, double precision, options):
    cdef xpsc_dsf_writer *out = NULL
    cdef xpsc_dsf_write_options how
    cdef xpsc_dsf_item item
    cdef Job job = one_call(options)
    memset(&how, 0, sizeof(how))
    memset(&item, 0, sizeof(item))
    how.size, how.precision = sizeof(how), precision
    with job:
        sink = job.output(target)
        job.own(xpsc_dsf_writer_new(sink, &how, &out, &job.err), &out, <void *>xpsc_dsf_writer_free)
        job.check(xpsc_dsf_set_tile(out, west, south, &job.err))
        for parts in patches:
            write_patch(job, out, parts)
        for name, raster in rasters.items():
            made = c_raster_of(job, name, raster)
            item.size, item.kind = sizeof(item), XPSC_DSF_RASTER
            item.name, item.value, item.raster = made.name, made.samples, made.header
            job.check(xpsc_dsf_write(out, &item, &job.err))
        with nogil:
            result = xpsc_dsf_writer_finish(out, NULL, &job.err)
        job.check(result)
        return job.commit(sink)


cdef class Terrain(Job):
    cdef xpsc_terrain *terrain

    def __init__(self, source, options):
        cdef xpsc_terrain *terrain = NULL
        self._configure(**options)
        with self:
            mark = self.owned_count
            opened = self.source(source)
            with nogil:
                result = xpsc_terrain_load(opened, &self.dsf, &terrain, &self.err)
            self.release_down_to(mark)
            self.kept.clear()
            self.own(result, &terrain, <void *>xpsc_terrain_free)
            self.terrain = terrain

    def patch_count(self):
        with self:
            return xpsc_terrain_patch_count(self.terrain)

    def patch(self, size_t index):
        """What write_mesh() takes for a patch."""
        cdef const xpsc_terrain_patch *p
        with self:
            with nogil:
                result = xpsc_terrain_get_patch(self.terrain, index, &p, &self.err)
            if not self.check(result):
                raise IndexError("the tile has no such patch")
            return (
                str_of(p.terrain), copy_of(p.vertices, p.vertex_count * p.planes * sizeof(double)),
                p.planes, copy_of(p.triangles, p.triangle_count * 3 * sizeof(uint32_t)),
                bool(p.flags & XPSC_PATCH_SOLID), bool(p.flags & XPSC_PATCH_OVERLAY), p.lod_near,
                p.lod_far)

    def mesh(self):
        """The vertices and the triangles of all patches, and how many triangles each has."""
        cdef const xpsc_terrain_patch *p
        cdef bytearray vertices = bytearray(), triangles = bytearray()
        cdef size_t first = 0, corners = 0, index, i
        counts = []
        with self:
            for index in range(xpsc_terrain_patch_count(self.terrain)):
                with nogil:
                    result = xpsc_terrain_get_patch(self.terrain, index, &p, &self.err)
                self.check(result)
                if first + p.vertex_count > <uint32_t>-1:
                    raise OverflowError("the mesh has too many vertices")
                PyByteArray_Resize(vertices, (first + p.vertex_count) * 3 * sizeof(double))
                PyByteArray_Resize(triangles, (corners + 3 * p.triangle_count) * sizeof(uint32_t))
                xyz = <double *><char *>vertices + 3 * first
                numbers = <uint32_t *><char *>triangles + corners
                for i in range(p.vertex_count):
                    xyz[3 * i], xyz[3 * i + 1] = p.vertices[i * p.planes], p.vertices[i * p.planes + 1]
                    xyz[3 * i + 2] = p.elevations[i]
                for i in range(3 * p.triangle_count):
                    numbers[i] = p.triangles[i] + <uint32_t>first
                first += p.vertex_count
                corners += 3 * p.triangle_count
                counts.append(p.triangle_count)
        return vertices, triangles, counts

    def rasters(self):
        cdef tuple header
        with self:
            found = []
            while True:
                r = xpsc_terrain_raster(self.terrain, len(found))
                if not r:
                    return found
                header = (r.header.width, r.header.height, r.header.scale, r.header.offset,
                          r.header.flags, r.header.sample_size)
                found.append((str_of(r.name), header, bytes_of(r.samples)))

    def elevations(self, bytes positions not None):
        cdef size_t count = <size_t>len(positions) // sizeof(xpsc_point)
        cdef bytearray metres = bytearray(count * sizeof(double))
        cdef const xpsc_point *points = <const xpsc_point *><const char *>positions
        cdef double *out = <double *><char *>metres
        with self:
            with nogil:
                result = xpsc_terrain_elevations(self.terrain, points, count, out, &self.err)
            self.check(result)
        return metres

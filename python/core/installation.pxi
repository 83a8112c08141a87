# Packs and installations.

cdef void on_folder(void *user, const char *path) noexcept with gil:
    cdef Job job = <Job>user
    try:
        job.kept.append(file_name_of(path))
    except BaseException as error:
        job.hold(error)


def registered_installations():
    cdef Job job = one_call()
    with job:
        job.check(xpsc_registered_installations(job.context, on_folder, <void *>job, &job.err))
        return job.kept


def cache_folder():
    cdef bytearray path = bytearray(xpsc_cache_folder(NULL, 0) + 1)
    xpsc_cache_folder(path, len(path))
    return file_name_of(path) or None


cdef xpsc_installation_options *installation_options(Job job, cache, xplane) except NULL:
    how = <xpsc_installation_options *>job.array(1, sizeof(xpsc_installation_options))
    how.size = sizeof(how[0])
    how.cache, how.xplane = job.path_or_null(cache), job.path_or_null(xplane)
    return how

cdef rank_of(const xpsc_pack *pack):
    return pack.rank if pack else None

cdef tuple listing_of(const xpsc_pack_airport *a):
    """As AirportReader.next() gives it; its file; the ranks of its pack and of those it hides."""
    ranks = []
    cdef const xpsc_pack_airport *each = a
    while each:
        ranks.append(rank_of(each.pack))
        each = each.hides
    cdef tuple listed = (str_of(a.id), str_of(a.name), pair_of(a.position), a.offset, a.line)
    return listed, file_name_of(a.path), ranks


cdef class Installation(Job):
    cdef installation *it

    def __init__(self, root, cache, xplane, options):
        self._configure(**options)
        with self:
            path, how = self.path(root), installation_options(self, cache, xplane)
            with nogil:
                result = xpsc_installation_open(self.context, path, how, &self.it, &self.err)
            self.own(result, &self.it, <void *>xpsc_installation_free)

    def packs(self):
        with self:
            found = []
            for rank in range(xpsc_installation_pack_count(self.it)):
                p = xpsc_installation_pack(self.it, rank)
                found.append((file_name_of(p.name), file_name_of(p.path), rank, <bint>p.enabled,
                              <bint>p.listed))
            return found

    def contents(self, size_t rank):
        cdef xpsc_pack_contents counts
        memset(&counts, 0, sizeof(counts))
        counts.size = sizeof(counts)
        with self:
            with nogil:
                result = xpsc_installation_contents(
                    self.it, xpsc_installation_pack(self.it, rank), &counts, &self.err)
            self.check(result)
            return members_of(counts)

    def airports(self):
        cdef const xpsc_pack_airport *const *all
        cdef size_t count
        with self:
            with nogil:
                result = xpsc_installation_airports(self.it, &all, &count, &self.err)
            self.check(result)
            return [listing_of(all[i]) for i in range(count)]

    def airport(self, id):
        cdef const xpsc_pack_airport *found
        cdef bytes wanted = c_string(id)
        cdef const char *text = wanted
        with self:
            with nogil:
                result = xpsc_installation_find_airport(self.it, text, &found, &self.err)
            self.check(result)
            return listing_of(found)

    def nearest(self, position, size_t count):
        cdef xpsc_point point = point_of(position)
        cdef Job arguments = one_call()
        with self, arguments:
            found = <const xpsc_pack_airport **>arguments.array(count, sizeof(void *))
            with nogil:
                result = xpsc_installation_nearest(
                    self.it, point, count, found, NULL, &count, &self.err)
            self.check(result)
            return [listing_of(found[i]) for i in range(count)]

    def tile(self, int32_t west, int32_t south):
        cdef const xpsc_pack_tile *const *layers
        cdef size_t count
        with self:
            with nogil:
                result = xpsc_installation_tile(self.it, west, south, &layers, &count, &self.err)
            self.check(result)
            return [(rank_of(layers[i].pack), file_name_of(layers[i].path), <bint>layers[i].overlay)
                    for i in range(count)]

    def elevations(self, bytes positions not None):
        cdef size_t count = <size_t>len(positions) // sizeof(xpsc_point)
        cdef bytearray metres = bytearray(count * sizeof(double))
        cdef const xpsc_point *points = <const xpsc_point *><const char *>positions
        cdef double *out = <double *><char *>metres
        with self:
            with nogil:
                result = xpsc_installation_elevations(
                    self.it, points, count, &self.dsf, out, &self.err)
            self.check(result)
        return metres

    def sorted_ini(self):
        cdef Job arguments = one_call()
        with self, arguments:
            sink = arguments.sink(None)
            with nogil:
                result = xpsc_installation_write_sorted(self.it, sink, NULL, NULL, &self.err)
            self.check(result)
            return arguments.commit(sink)

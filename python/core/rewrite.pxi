# The commands that write scenery from scenery. Each gives the members of its summary and the bytes
# of an output in memory, or for a folder the members of that summary and None.

@cython.internal
cdef class Rewrite:
    """The two ends of one: a source and a sink, or a folder and where its files go."""

    cdef xpsc_source *source
    cdef xpsc_sink *sink
    cdef const char *folder
    cdef xpsc_folder_options where
    cdef xpsc_folder_summary done

    cdef tuple finish(self, Job job, status result, dict summary):
        job.check(result)
        if self.folder:
            return members_of(self.done), None
        return members_of(summary), job.commit(self.sink)

cdef Rewrite begin_rewrite(Job job, source, target):
    cdef Rewrite r = Rewrite()
    if not holds_files(source):
        r.source = job.source(source)
        r.sink = job.output(target, r.source)
        return r
    r.folder = job.path(source)
    r.where.size, r.done.size = sizeof(r.where), sizeof(r.done)
    r.where.output = job.path_or_null(None if target.in_place else target.file)
    r.where.existing, r.where.in_place = existing_of(target), target.in_place
    r.where.repack, r.where.tile_compression = target.compress is not None, compression_of(target)
    r.where.whole_pack = target.whole_pack
    return r


def migrate(source, target, to, bint tidy, bint verify, double tolerance, options):
    cdef xpsc_encoding encoding = <xpsc_encoding>number_of(to, ENCODINGS, "to")
    cdef xpsc_migrate_options how
    cdef xpsc_migration done
    cdef Job job = one_call(options)
    memset(&how, 0, sizeof(how))
    memset(&done, 0, sizeof(done))
    how.size, how.dsf, done.size = sizeof(how), &job.dsf, sizeof(done)
    how.tidy, how.verify, how.tolerance = tidy, verify or target.in_place, tolerance
    with job:
        r = begin_rewrite(job, source, target)
        with nogil:
            if r.folder:
                result = xpsc_migrate_folder(
                    job.context, r.folder, encoding, &how, &r.where, &r.done, &job.err)
            else:
                result = xpsc_migrate(r.source, r.sink, encoding, &how, &done, &job.err)
        return r.finish(job, result, done)


def optimize(source, target, double tolerance, options):
    cdef xpsc_optimize_options how
    cdef xpsc_optimization done
    cdef Job job = one_call(options)
    memset(&how, 0, sizeof(how))
    memset(&done, 0, sizeof(done))
    how.size, how.dsf, how.tolerance, done.size = sizeof(how), &job.dsf, tolerance, sizeof(done)
    with job:
        r = begin_rewrite(job, source, target)
        with nogil:
            if r.folder:
                result = xpsc_optimize_folder(
                    job.context, r.folder, &how, &r.where, &r.done, &job.err)
            else:
                result = xpsc_optimize(r.source, r.sink, &how, &done, &job.err)
        return r.finish(job, result, done)


cdef const char **strings_of(Job job, tuple words) except NULL:
    cdef const char **made = <const char **>job.array(len(words), sizeof(char *))
    for i, word in enumerate(words):
        made[<size_t>i] = job.keep(c_string(word))
    return made


def extract(source, target, tuple airports not None, box, tuple only not None, tuple drop not None,
            options):
    cdef xpsc_extract_options how
    cdef xpsc_edit_summary done
    cdef Job job = one_call(options)
    memset(&how, 0, sizeof(how))
    memset(&done, 0, sizeof(done))
    how.size, how.dsf, how.has_box, done.size = sizeof(how), &job.dsf, box is not None, sizeof(done)
    if how.has_box:
        how.south_west.x, how.south_west.y, how.north_east.x, how.north_east.y = box
    with job:
        how.airports, how.airport_count = strings_of(job, airports), len(airports)
        how.only, how.only_count = strings_of(job, only), len(only)
        how.drop, how.drop_count = strings_of(job, drop), len(drop)
        r = begin_rewrite(job, source, target)
        with nogil:
            if r.folder:
                result = xpsc_extract_folder(
                    job.context, r.folder, &how, &r.where, &r.done, &job.err)
            else:
                result = xpsc_extract(r.source, r.sink, &how, &done, &job.err)
        return r.finish(job, result, done)


def merge(tuple sources not None, target, options):
    cdef size_t count = len(sources)
    cdef xpsc_merge_options how
    cdef xpsc_edit_summary done
    cdef Job job = one_call(options)
    memset(&how, 0, sizeof(how))
    memset(&done, 0, sizeof(done))
    how.size, how.dsf, done.size = sizeof(how), &job.dsf, sizeof(done)
    with job:
        opened = <xpsc_source **>job.array(count, sizeof(void *))
        for i in range(count):
            opened[i] = job.source(sources[i])
            xpsc_source_rest(opened[i])
        sink = job.output(target, opened[0])
        with nogil:
            result = xpsc_merge(opened, count, sink, &how, &done, &job.err)
        job.check(result)
        return members_of(done), job.commit(sink)

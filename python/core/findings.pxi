# The commands that only read.

def info(source, options):
    cdef xpsc_contents contents
    cdef Job job = one_call(options)
    memset(&contents, 0, sizeof(contents))
    contents.size = sizeof(contents)
    with job:
        opened = job.source(source)
        with nogil:
            result = xpsc_info(opened, &job.dsf, &contents, &job.err)
        job.check(result)
        return dict(members_of(contents), format=FORMATS[<int>contents.format],
                    compression=COMPRESSIONS[<int>contents.compression])


def report(sources, format, by, options, *, airports=False, compressed=False, optimized=False,
           packed=False, details=False):
    """Measure scenery, or add up saved results, and write the report."""
    cdef xpsc_stats *stats = NULL
    cdef xpsc_stats_options how
    cdef xpsc_report_options layout
    cdef const char *folder
    cdef Job job = one_call(options)
    memset(&how, 0, sizeof(how))
    memset(&layout, 0, sizeof(layout))
    how.size, how.dsf, how.rescue, how.airports = sizeof(how), &job.dsf, job.dsf.rescue, airports
    how.compressed, how.optimized, how.packed = compressed, optimized, packed
    layout.size, layout.details = sizeof(layout), details
    layout.format = number_of(format, ("text", "json", "csv", "html", "svg"), "format")
    layout.by = 0 if by is None else number_of(by, (None, "file", "airport", "kind", "pack"), "by")
    with job:
        job.own(xpsc_stats_new(job.context, &how, &stats, &job.err), &stats, <void *>xpsc_stats_free)
        mark = job.owned_count
        for source in sources:
            if holds_files(source):
                folder = job.path(source)
                with nogil:
                    result = xpsc_stats_add_paths(stats, &folder, 1, NULL, NULL, &job.err)
            else:
                opened = job.source(source)
                with nogil:
                    result = xpsc_stats_add(stats, opened, &job.err)
            job.check(result)
            job.release_down_to(mark)
        sink = job.sink(None)
        with nogil:
            result = xpsc_stats_write(stats, sink, &layout, &job.err)
        job.check(result)
        return job.commit(sink)


cdef void on_finding(void *user, const xpsc_pack *pack, const diagnostic *d) noexcept with gil:
    cdef Job job = <Job>user
    try:
        job.diagnostics.append(diagnostic_of(d, file_name_of(pack.name) if pack else None))
    except BaseException as error:
        job.hold(error)


def check(source, bint gateway, bint geometry, xplane, bint unused, options):
    cdef xpsc_check_options how
    cdef xpsc_check_packs_options packs
    cdef Job job = one_call(options)
    memset(&how, 0, sizeof(how))
    memset(&packs, 0, sizeof(packs))
    how.size, how.dsf, how.gateway, how.no_geometry = sizeof(how), &job.dsf, gateway, not geometry
    job.most_of_a_code = <size_t>-1
    with job:
        if holds_files(source):
            root = job.path(source)
            packs.size, packs.files, packs.unused = sizeof(packs), &how, unused
            packs.installation = installation_options(job, None, xplane)
            packs.on_finding, packs.user = on_finding, <void *>job
            with nogil:
                result = xpsc_check_packs(job.context, root, &packs, NULL, &job.err)
        else:
            opened = job.source(source)
            with nogil:
                result = xpsc_check(opened, &how, NULL, &job.err)
        findings, job.diagnostics = job.diagnostics, []
        job.check(result)
        return findings


cdef side_of(const xpsc_change_side *side):
    if side:
        return str_of(side.name), side.line or None, paths_of(side.paths, side.path_count)

cdef flag on_change(void *user, const xpsc_change *c) noexcept with gil:
    changes, raised = <tuple>user
    try:
        fields = {name_of(f.name): (str_of(f.before), str_of(f.after))
                  for f in c.fields[:c.field_count]}
        changes.append((("added", "removed", "changed")[c.type], name_of(c.item), str_of(c.airport),
                        side_of(c.before), side_of(c.after), c.metres if c.moved else None, fields,
                        file_name_of(c.file)))
    except BaseException as error:
        raised.append(error)
    return not raised


def diff(before, after, double tolerance, options):
    cdef xpsc_diff_options how
    cdef Job job = one_call(options)
    memset(&how, 0, sizeof(how))
    how.size, how.dsf, how.tolerance = sizeof(how), &job.dsf, tolerance
    changes = []
    with job:
        user = job.with_raised(changes)
        if holds_files(before) and holds_files(after):
            old, new = job.path(before), job.path(after)
            with nogil:
                result = xpsc_diff_packs(job.context, old, new, &how, on_change, user, NULL, &job.err)
        else:
            first, second = job.source(before), job.source(after)
            with nogil:
                result = xpsc_diff(first, second, &how, on_change, user, NULL, &job.err)
        job.check(result)
        return changes

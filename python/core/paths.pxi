# Curve geometry. In Python a path's points are the bytes of an array of xpsc_path_point.

cdef tuple paths_of(const xpsc_path *paths, size_t count):
    return tuple([
        (bytes_of(xpsc_text(<const char *>paths[i].points, paths[i].count * sizeof(xpsc_path_point))),
         <bint>paths[i].closed)
        for i in range(count)])

cdef xpsc_path c_path_of(Job job, path) except *:
    cdef bytes data = path._data
    cdef size_t count = <size_t>len(data) // sizeof(xpsc_path_point)
    cdef void *points = job.array(count, sizeof(xpsc_path_point))
    memcpy(points, <const char *>data, count * sizeof(xpsc_path_point))
    cdef xpsc_path made = xpsc_path(<xpsc_path_point *>points, count, path.closed)
    job.check(xpsc_path_validate(made, &job.err))
    return made

cdef xpsc_path *c_paths_of(Job job, tuple paths) except NULL:
    cdef xpsc_path *made = <xpsc_path *>job.array(len(paths), sizeof(xpsc_path))
    for i, path in enumerate(paths):
        made[<size_t>i] = c_path_of(job, path)
    return made

cdef builder *new_builder(Job job) except NULL:
    cdef builder *made = NULL
    job.own(xpsc_path_builder_new(job.context, &made, &job.err), &made,
            <void *>xpsc_path_builder_free)
    return made

cdef tuple place_of(xpsc_position place):
    return place.index, place.t, pair_of(place.point)

cdef flag on_intersection(void *user, const xpsc_intersection *found) noexcept with gil:
    cdef Job job = <Job>user
    try:
        job.kept.append((place_of(found.first), place_of(found.second)))
    except BaseException as error:
        job.hold(error)
    return not job.raised


def measure_path(path, str what, double tolerance=0):
    """`what` is "length", "area" or "bounds". Any other word only validates the path."""
    cdef double value = 0
    cdef xpsc_box box
    cdef Job job = one_call()
    with job:
        p = c_path_of(job, path)
        if what == "bounds":
            box = xpsc_path_bounds(p)
            if path.geographic:
                job.check(xpsc_earth_bounds(p, &box, &job.err))
            return pair_of(box.min) + pair_of(box.max)
        if what == "length":
            job.check(xpsc_earth_length(p, tolerance, &value, &job.err) if path.geographic
                      else xpsc_path_length(p, tolerance, &value, &job.err))
        elif what == "area" and path.geographic:
            job.check(xpsc_earth_area(p, &value, &job.err))
        elif what == "area":
            value = xpsc_path_area(p)
        return (value,)


def reshape_path(path, str how, double tolerance=0, double distance=0, double mitre_limit=0,
                 start=(0, 0), end=(0, 0)):
    """`how` is "flatten", "fit", "offset", "part" or "reverse"."""
    cdef const xpsc_path *made
    cdef size_t count
    cdef xpsc_position first, last
    cdef bint earth = path.geographic, flatten = how == "flatten", fit = how == "fit"
    cdef bint offset = how == "offset", part = how == "part"
    cdef Job job = one_call()
    first.index, first.t = start[0], start[1]
    last.index, last.t = end[0], end[1]
    with job:
        p = c_path_of(job, path)
        out = new_builder(job)
        with nogil:
            if flatten and earth:
                result = xpsc_earth_flatten(job.context, p, tolerance, out, &job.err)
            elif flatten:
                result = xpsc_path_flatten(job.context, p, tolerance, out, &job.err)
            elif fit and earth:
                result = xpsc_earth_fit(job.context, p, tolerance, NULL, out, NULL, &job.err)
            elif fit:
                result = xpsc_path_fit(job.context, p, tolerance, NULL, out, NULL, &job.err)
            elif offset:
                result = xpsc_path_offset(
                    job.context, p, distance, mitre_limit, tolerance, out, &job.err)
            elif part:
                result = xpsc_path_part(job.context, p, first, last, out, &job.err)
            else:
                result = xpsc_path_reverse(job.context, p, out, &job.err)
        job.check(result)
        job.check(xpsc_path_builder_paths(out, &made, &count, &job.err))
        return paths_of(made, count)[0] if count else (b"", path.closed)


def nearest_place(path, point):
    cdef xpsc_position place
    cdef Job job = one_call()
    with job:
        job.check(xpsc_path_nearest(c_path_of(job, path), point_of(point), &place, &job.err))
        return place_of(place)


def places_along(path, bytes lengths not None, double tolerance):
    cdef size_t count = <size_t>len(lengths) // sizeof(double)
    cdef Job job = one_call()
    with job:
        places = <xpsc_position *>job.array(count, sizeof(xpsc_position))
        job.check(xpsc_path_at_lengths(
            c_path_of(job, path), <const double *><const char *>lengths, count, tolerance, places,
            &job.err))
        return [place_of(places[i]) for i in range(count)]


def intersections(path, other, double tolerance):
    """With itself, if `other` is None."""
    cdef bint alone = other is None
    cdef Job job = one_call()
    with job:
        first = c_path_of(job, path)
        second = first if alone else c_path_of(job, other)
        with nogil:
            if alone:
                result = xpsc_path_self_intersections(
                    job.context, first, tolerance, on_intersection, <void *>job, &job.err)
            else:
                result = xpsc_path_intersections(
                    job.context, first, second, tolerance, on_intersection, <void *>job, &job.err)
        job.check(result)
        return job.kept


def contains(tuple rings not None, point):
    cdef Job job = one_call()
    with job:
        return xpsc_polygon_contains(c_paths_of(job, rings), len(rings), point_of(point))


def project(origin, points, bint back):
    cdef xpsc_frame frame
    cdef Job job = one_call()
    with job:
        job.check(xpsc_frame_at(point_of(origin), &frame, &job.err))
    return [pair_of(xpsc_frame_unproject(&frame, point_of(point)) if back
                    else xpsc_frame_project(&frame, point_of(point))) for point in points]


def distance(start, end):
    cdef double metres
    cdef Job job = one_call()
    with job:
        job.check(xpsc_earth_distance(point_of(start), point_of(end), &metres, &job.err))
        return metres

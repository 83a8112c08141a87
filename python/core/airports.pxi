# Listing the airports of an apt.dat, and assembling one.

cdef tuple end_of(xpsc_airport_runway_end end):
    return str_of(end.id), pair_of(end.at), end.heading, end.displaced, end.overrun

cdef tuple edge_of(xpsc_airport_edge edge):
    zones = [(str_of(zone.kind), str_of(zone.runways)) for zone in edge.zones[:edge.zone_count]]
    points = [pair_of(point) for point in edge.points[:edge.point_count]]
    return (edge.start, edge.end, <bint>edge.one_way, <bint>edge.for_trucks, str_of(edge.kind),
            str_of(edge.name), tuple(points), edge.length, tuple(zones))

cdef dict parts_of(const xpsc_airport *a):
    """The members of each part are in the order of its class in xpsc._airports."""
    cdef size_t i, j
    return dict(
        id=str_of(a.id), elevation_ft=a.elevation_ft,
        metadata=[(str_of(m.key), str_of(m.value)) for m in a.metadata[:a.metadata_count]],
        runways=[(end_of(r.ends[0]), end_of(r.ends[1]), r.length, r.width, surface_name(r.surface))
                 for r in a.runways[:a.runway_count]],
        helipads=[(str_of(h.id), pair_of(h.at), h.heading, h.length, h.width,
                   surface_name(h.surface)) for h in a.helipads[:a.helipad_count]],
        starts=[(str_of(s.name), pair_of(s.at), s.heading, str_of(s.type), str_of(s.aircraft),
                 str_of(s.size), str_of(s.operation), tuple(str_of(s.airlines).split()))
                for s in a.stands[:a.stand_count]],
        frequencies=[(f.service, f.khz, str_of(f.name)) for f in a.frequencies[:a.frequency_count]],
        nodes=[(n.id, pair_of(n.at), str_of(n.usage), str_of(n.name))
               for n in a.nodes[:a.node_count]],
        edges=[edge_of(edge) for edge in a.edges[:a.edge_count]],
        chains=[(row_of(&a.features[i].header), bytes_of(a.features[i].text))
                for i in range(a.feature_count)],
        rows=[row_of(&a.rows[i].row) for i in range(a.row_count)]
        + [row_of(&a.rows[i].children[j])
           for i in range(a.row_count) for j in range(a.rows[i].child_count)],
    )


cdef class AirportReader(Job):
    cdef xpsc_apt_reader *reader

    def __init__(self, source, options, bint resting=False):
        # One that is `resting` has its file open only while it reads.
        self._configure(**options)
        with self:
            opened = self.source(source)
            if resting:
                xpsc_source_rest(opened)
            with nogil:
                result = xpsc_apt_reader_new(opened, NULL, &self.reader, &self.err)
            self.own(result, &self.reader, <void *>xpsc_apt_reader_free)

    def next(self):
        """An airport's ID, name, position, offset and line, or None at the end."""
        cdef const xpsc_apt_listing *a
        with self:
            with nogil:
                result = xpsc_apt_next_airport(self.reader, &a, &self.err)
            if self.check(result):
                return str_of(a.id), str_of(a.name), pair_of(a.position), a.offset, a.line

    def find(self, id):
        """Go on to the airport with this ID."""
        cdef bytes wanted = c_string(id)
        cdef const char *text = wanted
        with self:
            with nogil:
                result = xpsc_apt_find_airport(self.reader, text, &self.err)
            self.check(result)

    def assemble(self, uint64_t offset, uint64_t line):
        cdef xpsc_airport *airport = NULL
        with self:
            with nogil:
                result = xpsc_apt_seek(self.reader, offset, line, &self.err)
                if result == XPSC_OK:
                    result = xpsc_airport_read(self.reader, &airport, &self.err)
            try:
                if not self.check(result):
                    return {}
                return dict(parts_of(airport), version=xpsc_apt_reader_version(self.reader) or 1200)
            finally:
                xpsc_airport_free(airport)

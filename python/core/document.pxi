# The editable airport.

cdef class Document(Job):
    cdef document *document

    def __init__(self, source, id, row, bint keep_going, options):
        # Load `id` from `source`, or if that is None begin with `row`.
        cdef xpsc_apt_document_options how
        memset(&how, 0, sizeof(how))
        how.size = sizeof(how)
        how.raise_version, how.keep_going = True, keep_going
        self._configure(**options)
        with self:
            if source is None:
                result = xpsc_apt_document_new(
                    self.context, c_row_of(self, row), &how, &self.document, &self.err)
            else:
                opened, wanted = self.source(source), self.string(id)
                xpsc_source_rest(opened)
                with nogil:
                    result = xpsc_apt_document_open(opened, wanted, &how, &self.document, &self.err)
            self.own(result, &self.document, <void *>xpsc_apt_document_free)

    def count(self):
        with self:
            return xpsc_apt_document_count(self.document)

    def entry(self, size_t index):
        """Its row, and its paths and styles or else None."""
        with self:
            row = xpsc_apt_document_row(self.document, index)
            feature = xpsc_apt_document_feature(self.document, index)
            if not row:
                raise IndexError("the document has no such entry")
            return chain_of(feature) if feature else (row_of(row), None, None)

    def parent(self, size_t index):
        with self:
            return xpsc_apt_document_parent(self.document, index)

    def put(self, size_t index, entry, bint inserted):
        cdef xpsc_apt_feature feature
        cdef Job arguments = one_call()
        with self, arguments:
            if not hasattr(entry, "paths"):
                row = c_row_of(arguments, entry)
                self.check(
                    xpsc_apt_document_insert_row(self.document, index, row, &self.err) if inserted
                    else xpsc_apt_document_set_row(self.document, index, row, &self.err))
                return
            # Starting from the old one keeps the spelling of each vertex that is still the same.
            old = xpsc_apt_document_feature(self.document, index)
            memset(&feature, 0, sizeof(feature))
            if old and not inserted:
                feature = old[0]
            fill_chain(arguments, &feature, entry)
            self.check(
                xpsc_apt_document_insert_feature(self.document, index, &feature, &self.err)
                if inserted
                else xpsc_apt_document_set_feature(self.document, index, &feature, &self.err))

    def remove(self, size_t index):
        with self:
            self.check(xpsc_apt_document_remove_with_children(self.document, index, &self.err))

    def move_vertex(self, size_t index, size_t path, size_t point, to):
        with self:
            self.check(xpsc_apt_document_move_vertex(
                self.document, index, path, point, point_of(to), &self.err))

    def insert_vertex(self, size_t index, size_t path, size_t point, double t):
        with self:
            self.check(xpsc_apt_document_insert_vertex(
                self.document, index, path, point, t, &self.err))

    def delete_vertex(self, size_t index, size_t path, size_t point):
        with self:
            self.check(xpsc_apt_document_delete_vertex(
                self.document, index, path, point, &self.err))

    def undo(self):
        with self:
            return xpsc_apt_document_undo(self.document)

    def redo(self):
        with self:
            return xpsc_apt_document_redo(self.document)

    def save(self, target):
        with self:
            mark = self.owned_count
            try:
                sink = self.output(target)
                with nogil:
                    result = xpsc_apt_document_save(self.document, sink, &self.err)
                self.check(result)
                return self.commit(sink)
            finally:
                self.release_down_to(mark)

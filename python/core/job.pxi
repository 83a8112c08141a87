# A context, and everything made from it.

ctypedef void release_fn(void *) noexcept nogil

cdef struct Owned:
    void *handle
    release_fn *release


cdef object diagnostic_of(const diagnostic *d, pack=None):
    return Diagnostic(
        name_of(d.code) or "", name_of(d.message), name_of(d.remedy), file_name_of(d.file) or None,
        d.line or None, d.column or None, d.offset if d.offset >= 0 else None,
        d.status != XPSC_OK, pack)

cdef void on_diagnostic(void *user, const diagnostic *d) noexcept with gil:
    cdef Job job = <Job>user
    try:
        seen = job.seen[<bytes>d.code] = job.seen.get(<bytes>d.code, 0) + 1
        if seen <= job.most_of_a_code:
            job.diagnostics.append(diagnostic_of(d))
    except BaseException as error:
        job.hold(error)

cdef flag on_progress(void *user, const char *name, uint64_t done, uint64_t total) noexcept with gil:
    cdef Job job = <Job>user
    try:
        PyErr_CheckSignals()
        if job.progress is not None and not job.raised:
            job.progress(file_name_of(name) or "", done, total)
    except BaseException as error:
        job.hold(error)
    return not job.raised

# The user of these two is a file and its job's list of exceptions.

cdef int read_file(void *user, void *buffer, size_t capacity, size_t *size) noexcept with gil:
    file, raised = <tuple>user
    try:
        data = file.read(capacity)
        if not isinstance(data, bytes) or <size_t>len(<bytes>data) > capacity:
            raise TypeError("open the file in binary mode")
        size[0] = len(<bytes>data)
        memcpy(buffer, <const char *><bytes>data, size[0])
    except BaseException as error:
        raised.append(error)
        return EIO
    return 0

cdef int write_file(void *user, const void *data, size_t size) noexcept with gil:
    file, raised = <tuple>user
    try:
        rest = (<const char *>data)[:size]
        while rest:  # An unbuffered file may take only part.
            written = file.write(rest)
            rest = b"" if written is None else rest[written:]
    except BaseException as error:
        raised.append(error)
        return EIO
    return 0


cdef class Job:
    """
    Every use of its handles is inside `with job:`. That keeps other threads and callbacks out,
    refuses a job that is closed, and at the end gives the warnings.
    """

    cdef xpsc_context *context
    cdef tile_options dsf
    cdef diagnostic err
    cdef Owned *owned
    cdef size_t owned_count, most_of_a_code
    cdef bint busy, once
    cdef object lock, progress
    cdef list kept, raised, diagnostics
    cdef dict seen

    def __cinit__(self, *arguments, **keywords):
        self.lock = RLock()
        self.kept, self.raised, self.diagnostics, self.seen = [], [], [], {}
        self.most_of_a_code = 10
        self.dsf.size = sizeof(self.dsf)
        if xpsc_context_new(NULL, &self.context) != XPSC_OK:
            raise MemoryError
        xpsc_context_on_diagnostic(self.context, on_diagnostic, <void *>self)
        xpsc_context_on_progress(self.context, on_progress, <void *>self)

    def __dealloc__(self):
        self.release()

    def _configure(self, *, strict=False, jobs=1, progress=None, rescue=False, roads="guess",
                   limits=None):
        with self:
            self.progress = progress
            self.dsf.rescue = rescue
            self.dsf.draping = <xpsc_dsf_draping>number_of(
                roads, ("guess", "draped", "absolute"), "roads")
            xpsc_context_set_strict(self.context, strict)
            xpsc_context_set_jobs(self.context, jobs)
            for name, value in (limits or {}).items():
                limit = number_of(name, ("line", "chain", "pool", "unpacked"), "a limit")
                if xpsc_context_set_limit(self.context, <xpsc_limit><int>limit, value) != XPSC_OK:
                    raise ValueError(f"the limit {name} must be more than 0")

    def __enter__(self):
        self.lock.acquire()
        if self.busy or not self.context:
            self.lock.release()
            if self.busy:
                raise RuntimeError("a callback cannot use the object that called it")
            raise ValueError("this object has been closed")
        self.busy = True
        return self

    def __exit__(self, kind, error, traceback):
        try:
            if self.once:
                self.release()
            self.give_warnings()
        finally:
            self.busy = False
            self.lock.release()

    def close(self):
        """Free the files and the memory now. What was read before stays usable."""
        with self.lock:
            if self.context:
                with self:
                    self.release()

    cdef void release(self) noexcept:
        xpsc_context_on_diagnostic(self.context, NULL, NULL)
        xpsc_context_on_progress(self.context, NULL, NULL)
        self.release_down_to(0)
        free(self.owned)
        xpsc_context_free(self.context)
        self.owned = NULL
        self.context = NULL

    cdef void release_down_to(self, size_t count) noexcept:
        with nogil:
            while self.owned_count > count:
                self.owned_count -= 1
                self.owned[self.owned_count].release(self.owned[self.owned_count].handle)

    cdef void hold(self, error) noexcept:
        """Keep a callback's exception until the library has returned."""
        self.raised.append(error)

    cdef int give_warnings(self) except -1:
        if self.diagnostics:
            diagnostics, self.diagnostics = self.diagnostics, []
            warn(diagnostics)
        return 0

    cdef int check(self, status result) except -1:
        """Raise a failure. Otherwise tell whether there was anything left to read."""
        if self.raised:
            error = self.raised[0]
            self.raised.clear()
            raise error
        if result == XPSC_E_MEMORY:
            raise MemoryError
        if result != XPSC_OK and result != XPSC_END:
            raise error_for(result, diagnostic_of(&self.err))
        return result == XPSC_OK

    cdef int own(self, status result, void *made, void *release) except -1:
        """`made` points at a handle that a call with this result has just given."""
        cdef void *handle = (<void **>made)[0]
        cdef void *longer
        if handle:
            longer = realloc(self.owned, (self.owned_count + 1) * sizeof(Owned))
            if not longer:
                (<release_fn *>release)(handle)
                (<void **>made)[0] = NULL
                raise MemoryError
            self.owned = <Owned *>longer
            self.owned[self.owned_count] = Owned(handle, <release_fn *>release)
            self.owned_count += 1
        return self.check(result)

    cdef void *array(self, size_t count, size_t size) except NULL:
        """Zeroed memory that the job owns."""
        cdef void *block = calloc(count or 1, size)
        self.own(XPSC_OK if block else XPSC_E_MEMORY, &block, <void *>free)
        return block

    cdef const char *keep(self, bytes text) except? NULL:
        if text is None:
            return NULL
        self.kept.append(text)
        return text

    cdef const char *string(self, text) except? NULL:
        return self.keep(None if text is None else c_string(text))

    cdef const char *path(self, path) except NULL:
        return self.keep(c_path(path))

    cdef const char *path_or_null(self, path) except? NULL:
        return self.keep(None if path is None else c_path(path))

    cdef void *with_raised(self, thing) except NULL:
        pair = thing, self.raised
        self.kept.append(pair)
        return <void *>pair

    cdef xpsc_source *source(self, thing) except NULL:
        cdef xpsc_source *source = NULL
        cdef const char *path
        if is_path(thing):
            path = self.path(thing)
            with nogil:
                result = xpsc_source_open(self.context, path, &source, &self.err)
        elif hasattr(thing, "read"):
            result = xpsc_source_from_callback(
                self.context, self.path(str(getattr(thing, "name", "<file>"))), read_file,
                self.with_raised(thing), &source, &self.err)
        elif isinstance(thing, (bytes, bytearray, memoryview)):
            data = thing if type(thing) is bytes else memoryview(thing).tobytes()
            result = xpsc_source_from_memory(
                self.context, "<bytes>", self.keep(data), len(data), &source, &self.err)
        else:
            raise TypeError(f"expected a path, bytes or a binary file, not {type(thing).__name__}")
        self.own(result, &source, <void *>xpsc_source_free)
        return source

    cdef xpsc_sink *sink(self, thing, xpsc_existing existing=XPSC_EXISTING_REFUSE) except NULL:
        """None is memory."""
        cdef xpsc_sink *sink = NULL
        cdef const char *path
        if thing is None:
            result = xpsc_sink_to_memory(self.context, "<bytes>", &sink, &self.err)
        elif hasattr(thing, "write") and not is_path(thing):
            result = xpsc_sink_to_callback(
                self.context, self.path(str(getattr(thing, "name", "<file>"))), write_file,
                self.with_raised(thing), &sink, &self.err)
        else:
            path = self.path(thing)
            with nogil:
                result = xpsc_sink_create(self.context, path, existing, &sink, &self.err)
        self.own(result, &sink, <void *>xpsc_sink_free)
        return sink

    cdef xpsc_sink *output(self, target, xpsc_source *source=NULL,
                           xpsc_format format=XPSC_FORMAT_UNKNOWN) except NULL:
        """The sink for an xpsc._files.Target, packed as the command would pack it."""
        cdef xpsc_format read_format = XPSC_FORMAT_UNKNOWN
        cdef xpsc_compression packing = XPSC_COMPRESSION_NONE
        if source:
            with nogil:
                result = xpsc_source_identify(source, &read_format, &packing, &self.err)
            self.check(result)
        if target.compress is not None:
            packing = compression_of(target)
        elif not target.in_place:
            packing = xpsc_compression_for(
                self.path(target.file if is_path(target.file) else ""), packing)
        cdef xpsc_sink *sink = self.sink(target.file, existing_of(target))
        if format == XPSC_FORMAT_UNKNOWN:
            format = read_format
        self.check(xpsc_sink_compress_for(sink, source, format, packing, &self.err) if source
                   else xpsc_sink_compress(sink, packing, &self.err))
        return sink

    cdef bytes commit(self, xpsc_sink *sink):
        """Give the bytes of a sink in memory. A warning that is made an error leaves no file."""
        self.give_warnings()
        PyErr_CheckSignals()
        with nogil:
            result = xpsc_sink_commit(sink, &self.err)
        self.check(result)
        return bytes_of(xpsc_sink_data(sink))


cdef Job one_call(options=None):
    """A job that is closed at the end of its `with`."""
    cdef Job job = Job()
    if options:
        job._configure(**options)
    job.once = True
    return job

cdef xpsc_compression compression_of(target) except *:
    return <xpsc_compression>number_of(target.compress or "none", COMPRESSIONS, "compress")

cdef xpsc_existing existing_of(target) except *:
    if target.in_place:
        return XPSC_EXISTING_BACK_UP_NEXT if target.backup else XPSC_EXISTING_REPLACE
    return XPSC_EXISTING_REPLACE if target.overwrite else XPSC_EXISTING_REFUSE


def files_in(path):
    """The scenery files of a folder or a zip."""
    cdef xpsc_listing *listing = NULL
    cdef Job job = one_call()
    cdef const char *folder
    with job:
        folder = job.path(path)
        with nogil:
            result = xpsc_listing_new(job.context, folder, &listing, &job.err)
        job.own(result, &listing, <void *>xpsc_listing_free)
        return [file_name_of(xpsc_listing_path(listing, i))
                for i in range(xpsc_listing_count(listing))]

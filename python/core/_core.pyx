# cython: language_level=3, auto_pickle=False, autotestdict=False
"""The calls into libxpsc. What they give is a copy, made of Python's own types."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.errno cimport EIO
from libc.math cimport NAN
from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, realloc
from libc.string cimport memchr, memcpy, memset
from libxpsc cimport *

import os
from _thread import RLock

from xpsc._errors import Diagnostic, error_for, warn

include "values.pxi"
include "job.pxi"
include "paths.pxi"
include "rows.pxi"
include "airports.pxi"
include "document.pxi"
include "features.pxi"
include "writer.pxi"
include "terrain.pxi"
include "installation.pxi"
include "rewrite.pxi"
include "findings.pxi"

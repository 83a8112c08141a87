pkginclude_HEADERS += include/xpsc/io.h
lib_sources += lib/io/gzip.c
lib_sources += lib/io/identify.c
lib_sources += lib/io/lines.c
lib_sources += lib/io/lines.h
lib_sources += lib/io/os.h
lib_sources += lib/io/os_copy.c
lib_sources += lib/io/os_error.c
lib_sources += lib/io/packing.h
lib_sources += lib/io/put.c
lib_sources += lib/io/sevenzip.c
lib_sources += lib/io/sevenzip.h
lib_sources += lib/io/sevenzip_tuned.c
lib_sources += lib/io/sink.c
lib_sources += lib/io/sink.h
lib_sources += lib/io/source.c
lib_sources += lib/io/source.h
lib_sources += lib/io/folder.h
if WINDOWS
lib_sources += lib/io/folder_windows.c
lib_sources += lib/io/os_windows.c
lib_sources += lib/io/os_windows.h
lib_sources += lib/io/replace_windows.c
else
lib_sources += lib/io/folder_posix.c
lib_sources += lib/io/os_posix.c
lib_sources += lib/io/replace_posix.c
endif

lib_sources += \
	lib/io/folder.h \
	lib/io/gzip.c \
	lib/io/lines.c \
	lib/io/lines.h \
	lib/io/origin.c \
	lib/io/origin.h \
	lib/io/os.h \
	lib/io/os_common.c \
	lib/io/packing.h \
	lib/io/put.c \
	lib/io/seek.h \
	lib/io/sevenzip.h \
	lib/io/sevenzip_read.c \
	lib/io/sevenzip_write.c \
	lib/io/sink.c \
	lib/io/sink.h \
	lib/io/sink_file.c \
	lib/io/sink_inside.h \
	lib/io/source.c \
	lib/io/source.h \
	lib/io/volume.c \
	lib/io/volume.h \
	lib/io/watch.c \
	lib/io/watch.h \
	lib/io/zip.h \
	lib/io/zip_directory.c \
	lib/io/zip_member.c \
	lib/io/zlib_memory.h
if WINDOWS
lib_sources += lib/io/folder_windows.c lib/io/os_windows.c lib/io/os_windows.h
lib_sources += lib/io/replace_windows.c
else
lib_sources += lib/io/folder_posix.c lib/io/os_posix.c lib/io/replace_posix.c
endif

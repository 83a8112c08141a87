lib_sources += \
	lib/base/compiler.h \
	lib/base/context.c \
	lib/base/context.h \
	lib/base/cpu.c \
	lib/base/cpu.h \
	lib/base/decimal.c \
	lib/base/decimal.h \
	lib/base/digits.h \
	lib/base/error.c \
	lib/base/error.h \
	lib/base/escape.c \
	lib/base/hash.c \
	lib/base/hash.h \
	lib/base/memory.c \
	lib/base/memory.h \
	lib/base/names.c \
	lib/base/names.h \
	lib/base/number.h \
	lib/base/number_format.c \
	lib/base/number_parse.c \
	lib/base/pipeline.c \
	lib/base/pipeline.h \
	lib/base/text.c \
	lib/base/text.h \
	lib/base/vector.h \
	lib/base/version.c

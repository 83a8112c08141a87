lib_sources += \
	lib/dsf/text/billionths.c \
	lib/dsf/text/billionths.h \
	lib/dsf/text/grids.c \
	lib/dsf/text/grids.h \
	lib/dsf/text/parse.c \
	lib/dsf/text/parse.h \
	lib/dsf/text/parse_faults.c \
	lib/dsf/text/parse_head.c \
	lib/dsf/text/parse_items.c \
	lib/dsf/text/print.c \
	lib/dsf/text/print.h \
	lib/dsf/text/print_head.c \
	lib/dsf/text/print_steps.c \
	lib/dsf/text/syntax.h

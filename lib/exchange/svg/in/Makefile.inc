if HAVE_EXPAT
lib_sources += \
	lib/exchange/svg/in/document.h \
	lib/exchange/svg/in/features.c \
	lib/exchange/svg/in/frames.c \
	lib/exchange/svg/in/path_data.c \
	lib/exchange/svg/in/reader.h \
	lib/exchange/svg/in/rings.c \
	lib/exchange/svg/in/rings.h \
	lib/exchange/svg/in/rows.c \
	lib/exchange/svg/in/shapes.c \
	lib/exchange/svg/in/style.c \
	lib/exchange/svg/in/values.c \
	lib/exchange/svg/in/walk.c \
	lib/exchange/svg/in/xml.c
else
lib_sources += lib/exchange/svg/in/no_expat.c
endif

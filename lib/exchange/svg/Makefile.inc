lib_sources += lib/exchange/svg/picture.h
lib_sources += lib/exchange/svg/syntax.c
lib_sources += lib/exchange/svg/syntax.h
lib_sources += lib/exchange/svg/out/attributes.c
lib_sources += lib/exchange/svg/out/canvas.c
lib_sources += lib/exchange/svg/out/canvas.h
lib_sources += lib/exchange/svg/out/changes.c
lib_sources += lib/exchange/svg/out/debug.c
lib_sources += lib/exchange/svg/out/layers.c
lib_sources += lib/exchange/svg/out/margins.c
lib_sources += lib/exchange/svg/out/page.c
lib_sources += lib/exchange/svg/out/palette.c
lib_sources += lib/exchange/svg/out/palette.h
lib_sources += lib/exchange/svg/out/runways.c
lib_sources += lib/exchange/svg/out/scene.c
lib_sources += lib/exchange/svg/out/scene.h
lib_sources += lib/exchange/svg/out/settle.c
lib_sources += lib/exchange/svg/out/symbols.c

if HAVE_EXPAT
lib_sources += lib/exchange/svg/in/document.h
lib_sources += lib/exchange/svg/in/features.c
lib_sources += lib/exchange/svg/in/frames.c
lib_sources += lib/exchange/svg/in/path_data.c
lib_sources += lib/exchange/svg/in/reader.h
lib_sources += lib/exchange/svg/in/rings.c
lib_sources += lib/exchange/svg/in/rings.h
lib_sources += lib/exchange/svg/in/rows.c
lib_sources += lib/exchange/svg/in/shapes.c
lib_sources += lib/exchange/svg/in/style.c
lib_sources += lib/exchange/svg/in/values.c
lib_sources += lib/exchange/svg/in/walk.c
lib_sources += lib/exchange/svg/in/xml.c
else
lib_sources += lib/exchange/svg/in/no_expat.c
endif

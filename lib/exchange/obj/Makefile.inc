lib_sources += \
	lib/exchange/obj/mesh.c

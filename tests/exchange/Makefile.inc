EXTRA_DIST += tests/exchange/gis.py tests/exchange/meaning_trips.py
check_PROGRAMS += tests/exchange.test
TESTS += tests/exchange.test
tests_exchange_test_LDADD = $(test_ldadd)
tests_exchange_test_SOURCES = \
	tests/exchange/cases.h \
	tests/exchange/engines.c \
	tests/exchange/geojson.h \
	tests/exchange/geojson_in.c \
	tests/exchange/geojson_out.c \
	tests/exchange/geojson_tile.c \
	tests/exchange/main.c

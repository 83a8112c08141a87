EXTRA_DIST += $(srcdir)/docs/*.md $(srcdir)/docs/examples/*.[ch] $(srcdir)/docs/examples/*.py
EXTRA_DIST += docs/images

# Each example is built as a user would build it, and run by a test:
#   check_PROGRAMS += docs/examples/NN-name
#   docs_examples_NN_name_CPPFLAGS = $(example_cppflags)
example_cppflags = -I$(top_srcdir)/include
LDADD = lib/libxpsc.la -lm

check_PROGRAMS += \
	docs/examples/01-read-features \
	docs/examples/02-build-airport \
	docs/examples/03-edit-airport \
	docs/examples/04-build-tile \
	docs/examples/05-edit-tile \
	docs/examples/06-hermite \
	docs/examples/07-volumes \
	docs/examples/08-handles \
	docs/examples/09-ribbon \
	docs/examples/10-storage \
	docs/examples/11-nearest-airport \
	docs/examples/12-build-pack \
	docs/examples/13-build-mesh
docs_examples_01_read_features_CPPFLAGS = $(example_cppflags)
docs_examples_02_build_airport_CPPFLAGS = $(example_cppflags)
docs_examples_03_edit_airport_CPPFLAGS = $(example_cppflags)
docs_examples_04_build_tile_CPPFLAGS = $(example_cppflags)
docs_examples_05_edit_tile_CPPFLAGS = $(example_cppflags)
docs_examples_06_hermite_CPPFLAGS = $(example_cppflags)
docs_examples_07_volumes_CPPFLAGS = $(example_cppflags)
docs_examples_08_handles_CPPFLAGS = $(example_cppflags)
docs_examples_09_ribbon_CPPFLAGS = $(example_cppflags)
docs_examples_10_storage_CPPFLAGS = $(example_cppflags)
docs_examples_11_nearest_airport_CPPFLAGS = $(example_cppflags)
docs_examples_12_build_pack_CPPFLAGS = $(example_cppflags)
docs_examples_13_build_mesh_CPPFLAGS = $(example_cppflags)

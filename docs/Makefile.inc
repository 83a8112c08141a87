EXTRA_DIST += docs

# Each example is built as a user would build it, and run by a test:
#   check_PROGRAMS += docs/examples/NN-name
#   docs_examples_NN_name_CPPFLAGS = $(example_cppflags)
example_cppflags = -I$(top_srcdir)/include
LDADD = lib/libxpsc.la -lm

/* Small apt.dat texts, and what the library makes of them. */
#include "texts.h"

char *migrated(const xpsc_context *context, const char *text, xpsc_encoding encoding, bool tidy,
               xpsc_migration *summary)
{
    xpsc_migrate_options options = {.size = sizeof options, .tidy = tidy, .verify = true};
    xpsc_source *source = source_of(context, text);
    xpsc_sink *sink = memory_sink(context);
    ASSERT_OK(xpsc_migrate(source, sink, encoding, &options, summary, &test_error));
    xpsc_source_free(source);
    return sink_result(sink, NULL);
}

static char *copied(const char *text, const xpsc_apt_write_options *options, bool by_features)
{
    xpsc_source *source = source_of(NULL, text);
    xpsc_sink *sink = memory_sink(NULL);
    xpsc_apt_reader *reader;
    xpsc_apt_writer *writer;
    ASSERT_OK(xpsc_apt_reader_new(source, NULL, &reader, &test_error));
    ASSERT_OK(xpsc_apt_writer_new(sink, options, &writer, &test_error));
    for (;;) {
        const xpsc_apt_feature *feature = NULL;
        const xpsc_apt_row *row;
        xpsc_status status = by_features
                                 ? xpsc_apt_next_feature(reader, &feature, &row, &test_error)
                                 : xpsc_apt_next(reader, &row, &test_error);
        if (status == XPSC_END)
            break;
        ASSERT_OK(status);
        ASSERT_OK(feature ? xpsc_apt_write_feature(writer, feature, &test_error)
                          : xpsc_apt_write(writer, row, &test_error));
    }
    ASSERT_OK(xpsc_apt_writer_finish(writer, &test_error));
    xpsc_apt_writer_free(writer);
    xpsc_apt_reader_free(reader);
    xpsc_source_free(source);
    return sink_result(sink, NULL);
}

char *copied_by_rows(const char *text)
{
    return copied(text, NULL, false);
}

char *copied_by_features(const char *text, const xpsc_apt_write_options *options)
{
    return copied(text, options, true);
}

xpsc_status read_all(const xpsc_context *context, const char *text, size_t size)
{
    xpsc_source *source = source_of_bytes(context, (xpsc_text){text, size});
    xpsc_status status = xpsc_info(source, NULL, NULL, &test_error);
    xpsc_source_free(source);
    return status;
}

void expect_text(char *actual, const char *expected)
{
    size_t same = 0;
    while (actual[same] && actual[same] == expected[same])
        same++;
    size_t from = same > 200 ? same - 200 : 0;
    if (actual[same] != expected[same])
        ck_abort_msg("byte %zu differs:\n%.400s\n--- and not ---\n%.400s", same, actual + from,
                     expected + from);
    free(actual);
}

typedef struct draft {
    char *out;
    unsigned spelling;
} draft;

enum {
    SPELLINGS = 5
};

/* Coordinates are in units of 1e-7 degrees. */
static void add_pair(draft *file, const int64_t pair[2])
{
    double lat = (double)pair[0] / 1e7, lon = (double)pair[1] / 1e7;
    switch (file->spelling) {
    case 0:
    case 1:
        file->out += sprintf(file->out, " % 012.8f % 013.8f", lat, lon);
        break;
    case 2:
        file->out += sprintf(file->out, " %.7f %.7f", lat, lon);
        break;
    case 3:
        file->out += sprintf(file->out, "\t%.10f\t%.10f", lat, lon);
        break;
    default:
        file->out += sprintf(file->out, " %16.7f %16.7f", lat, lon);
    }
}

static void add_end(draft *file)
{
    file->out += sprintf(file->out, file->spelling == 1   ? " \r\n"
                                    : file->spelling == 4 ? "\r"
                                                          : "\n");
}

static void wander(test_random *random, const int64_t from[2], int64_t to[2])
{
    for (size_t i = 0; i < 2; i++)
        to[i] =
            from[i] + (random_below(random, 2) ? 1 : -1) * (int64_t)(1 + random_below(random, 500));
}

static void add_chain(draft *file, test_random *random)
{
    static const int64_t places[][2] = {{475000000, -85000000},
                                        {514778000, 0},
                                        {0, 1000000000},
                                        {-100000000, -100000000},
                                        {-160000000, 1799900000}};
    int64_t at[2], control[2];
    bool closed = random_below(random, 2);
    size_t rows = (closed ? 1 : 2) + random_below(random, 9);
    wander(random, places[random_below(random, COUNT_OF(places))], at);
    wander(random, at, control);

    for (size_t i = 0; i < rows; i++) {
        bool bezier = random_below(random, 2), last = i + 1 == rows;
        if (random_below(random, 5) < 3) {
            wander(random, at, at);
            wander(random, at, control);
        } else if (random_below(random, 3)) {
            wander(random, at, control);
        }
        file->out += sprintf(file->out, "%d", 111 + bezier + (!last ? 0 : closed ? 2 : 4));
        add_pair(file, at);
        if (bezier)
            add_pair(file, control);
        for (size_t styles = last && !closed ? 0 : random_below(random, 5); styles > 2; styles--)
            file->out += sprintf(file->out, file->spelling == 1 ? " %3d" : " %d",
                                 (int)random_below(random, 110));
        add_end(file);
        if (!last && random_below(random, 20) == 0)
            file->out += sprintf(file->out, "# a remark\n");
    }
}

char *random_file(test_random *random)
{
    char *text = malloc(32768);
    REQUIRE(text);
    draft file = {text + sprintf(text, HEAD), (unsigned)random_below(random, SPELLINGS)};
    for (size_t features = 1 + random_below(random, 3); features > 0; features--) {
        file.out += sprintf(file.out, "120 Line");
        add_end(&file);
        for (size_t chains = 1 + random_below(random, 2); chains > 0; chains--)
            add_chain(&file, random);
    }
    if (random_below(random, 3))
        sprintf(file.out, "99\n");
    return text;
}

char *saved_text(xpsc_apt_document *document)
{
    xpsc_sink *sink = memory_sink(NULL);
    ASSERT_OK(xpsc_apt_document_save(document, sink, &test_error));
    return sink_result(sink, NULL);
}

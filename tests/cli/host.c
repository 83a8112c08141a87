/*
 * A host program that adopts its user's locale, and then has the library read and write every kind
 * of text that has numbers in it. See locale.sh.
 */
#include <locale.h>
#include <stdlib.h>
#include <xpsc/xpsc.h>

static xpsc_error err;

static void must(xpsc_status status)
{
    if (status == XPSC_OK)
        return;
    fprintf(stderr, "%s: %s\n", err.file, err.message);
    exit(EXIT_FAILURE);
}

static void print(xpsc_sink *sink)
{
    must(xpsc_sink_commit(sink, &err));
    fwrite(xpsc_sink_data(sink).data, 1, xpsc_sink_data(sink).size, stdout);
}

/* Print a file in the format `there`, and what that gives in the format `back`. */
static void round_trip(const char *path, xpsc_format there, xpsc_format back)
{
    xpsc_source *original, *converted;
    xpsc_sink *first, *second;
    must(xpsc_source_open(NULL, path, &original, &err));
    must(xpsc_sink_to_memory(NULL, "there", &first, &err));
    must(xpsc_convert(original, first, there, NULL, &err));
    print(first);

    xpsc_text text = xpsc_sink_data(first);
    must(xpsc_source_from_memory(NULL, "there", text.data, text.size, &converted, &err));
    must(xpsc_sink_to_memory(NULL, "back", &second, &err));
    xpsc_status status = xpsc_convert(converted, second, back, NULL, &err);
    if (status != XPSC_E_UNSUPPORTED) { /* Its parser may have been configured out. */
        must(status);
        print(second);
    }
    xpsc_source_free(original);
    xpsc_source_free(converted);
    xpsc_sink_free(first);
    xpsc_sink_free(second);
}

int main(int argc, char **argv)
{
    xpsc_apt_row start = {.code = XPSC_APT_OLD_START,
                          .as.old_start = {.at = xpsc_apt_at(47.25, -8.5), .heading = 90.125}};
    xpsc_apt_writer *writer;
    xpsc_sink *sink;
    if (argc != 3 || !setlocale(LC_ALL, ""))
        return EXIT_FAILURE;
    fprintf(stderr, "%.1f\n", 0.5);

    must(xpsc_sink_to_memory(NULL, "row", &sink, &err));
    must(xpsc_apt_writer_new(sink, NULL, &writer, &err));
    must(xpsc_apt_write(writer, &start, &err));
    print(sink);
    xpsc_apt_writer_free(writer);
    xpsc_sink_free(sink);

    round_trip(argv[1], XPSC_FORMAT_GEOJSON, XPSC_FORMAT_APT);
    round_trip(argv[1], XPSC_FORMAT_SVG, XPSC_FORMAT_APT);
    round_trip(argv[2], XPSC_FORMAT_DSF_TEXT, XPSC_FORMAT_DSF);
    return EXIT_SUCCESS;
}

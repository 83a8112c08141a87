/*
 * A program of release 1.0, built against that release's headers. Its options have rubbish in their
 * padding and end where their memory does, and it copies what it reads before handing it back.
 * Its arguments are an apt.dat and a tile.
 */
#include <stdlib.h>
#include <string.h>
#include <xpsc/xpsc.h>

static xpsc_error err;

static bool more(xpsc_status status)
{
    if (status != XPSC_OK && status != XPSC_END) {
        fprintf(stderr, "%s\n", err.message);
        exit(1);
    }
    return status == XPSC_OK;
}

static void *blocks[16];
static size_t block_count;

static void *padded(size_t size, size_t used)
{
    char *block = blocks[block_count++] = malloc(size);
    if (!block)
        abort();
    memset(block, 0xff, size);
    memset(block, 0, used);
    memcpy(block, &size, sizeof size);
    return block;
}

/* Default options, whose last member is `last`. */
#define OPTIONS(type, last) padded(sizeof(type), offsetof(type, last) + sizeof((type *)0)->last)

static void copy_airports(xpsc_source *source, xpsc_sink *sink)
{
    xpsc_apt_reader *reader;
    xpsc_apt_writer *writer;
    const xpsc_apt_feature *feature;
    const xpsc_apt_row *row;
    more(xpsc_apt_reader_new(source, OPTIONS(xpsc_apt_read_options, keep_going), &reader, &err));
    more(xpsc_apt_writer_new(sink, NULL, &writer, &err));
    while (more(xpsc_apt_next_feature(reader, &feature, &row, &err))) {
        if (feature) {
            xpsc_apt_feature copy = *feature;
            more(xpsc_apt_write_feature(writer, &copy, &err));
        } else {
            xpsc_apt_row copy = *row;
            more(xpsc_apt_write(writer, &copy, &err));
        }
    }
    more(xpsc_apt_writer_finish(writer, &err));
    xpsc_apt_writer_free(writer);
    xpsc_apt_reader_free(reader);
}

static void copy_tile(xpsc_source *source, xpsc_sink *sink)
{
    xpsc_dsf_reader *reader;
    xpsc_dsf_writer *writer;
    const xpsc_dsf_item *item;
    more(xpsc_dsf_reader_new(source, OPTIONS(xpsc_dsf_read_options, raw_only), &reader, &err));
    more(xpsc_dsf_writer_new(sink, NULL, &writer, &err));
    while (more(xpsc_dsf_next(reader, &item, &err))) {
        xpsc_dsf_item copy = *item;
        more(xpsc_dsf_write(writer, &copy, &err));
    }
    more(xpsc_dsf_writer_finish(writer, NULL, &err));
    xpsc_dsf_writer_free(writer);
    xpsc_dsf_reader_free(reader);
}

static void to_text(xpsc_source *source, xpsc_sink *sink)
{
    more(xpsc_dsf_to_text(&source, 1, sink, OPTIONS(xpsc_dsf_to_text_options, existing), &err));
}

static void from_text(xpsc_source *source, xpsc_sink *sink)
{
    more(xpsc_dsf_from_text(source, sink, OPTIONS(xpsc_dsf_from_text_options, read_side_files),
                            NULL, &err));
}

static void report(xpsc_source *source, xpsc_sink *sink)
{
    xpsc_stats *stats;
    more(xpsc_stats_new(NULL, OPTIONS(xpsc_stats_options, rescue), &stats, &err));
    more(xpsc_stats_add(stats, source, &err));
    more(xpsc_stats_write(stats, sink, OPTIONS(xpsc_report_options, unicode), &err));
    xpsc_stats_free(stats);
}

static void run(void (*job)(xpsc_source *, xpsc_sink *), const char *in, const char *out)
{
    xpsc_source *source;
    xpsc_sink *sink;
    more(xpsc_source_open(NULL, in, &source, &err));
    more(xpsc_sink_create(NULL, out, XPSC_EXISTING_REFUSE, &sink, &err));
    job(source, sink);
    more(xpsc_sink_commit(sink, &err));
    xpsc_sink_free(sink);
    xpsc_source_free(source);
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    run(copy_airports, argv[1], "copy.dat");
    run(copy_tile, argv[2], "copy.dsf");
    run(to_text, "copy.dsf", "tile.txt");
    run(from_text, "tile.txt", "from-text.dsf");
    run(report, "copy.dat", "report.txt");
    while (block_count > 0)
        free(blocks[--block_count]);
    return 0;
}

/* One reader for many short texts. */
#include "apt/fragment.h"

#include "apt/reader.h"

static void restart(xpsc_apt_reader *reader, xpsc_source *source)
{
    xpi_lines *lines = &reader->lines;
    lines->source = source;
    lines->next = lines->end = lines->buffer;
    lines->number = lines->offset = lines->filled = 0;
    lines->exhausted = false;
    reader->name = xpsc_source_name(source);
    reader->stage = XPI_APT_IN_BODY;
    reader->origin_repeated = reader->in_feature = false;
    reader->waiting_header = reader->intruder = 0;
    reader->chain.count = reader->next_node = 0;
    reader->failure.status = XPSC_OK;
}

xpsc_status xpi_apt_fragments_read(const xpsc_context *context, xpi_apt_fragments *fragments,
                                   const char *name, xpsc_text text, xpsc_error *err)
{
    xpsc_source *source;
    fragments->quiet = xpi_quiet_context(context);
    fragments->quiet.on_progress = NULL;
    XPI_TRY(xpi_source_from_text(&fragments->quiet, name, text, &source, err));
    xpsc_source_free(fragments->source);
    fragments->source = source;
    if (fragments->reader)
        restart(fragments->reader, source);
    else
        XPI_TRY(xpi_apt_fragment_reader(source, &fragments->reader, err));
    fragments->reader->lines.read_size = text.size + 1;
    return XPSC_OK;
}

void xpi_apt_fragments_free(xpi_apt_fragments *fragments)
{
    xpsc_apt_reader_free(fragments->reader);
    xpsc_source_free(fragments->source);
}

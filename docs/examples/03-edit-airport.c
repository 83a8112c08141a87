/*
 * Edit one airport of a file of any size, in place: 03-edit-airport FILE ID
 * It darkens the windsocks, removes the signs and adds a note. No other line changes.
 */
#include <xpsc/xpsc.h>

static xpsc_status edit(xpsc_apt_document *airport, xpsc_error *err)
{
    const xpsc_apt_row note = {.code = XPSC_APT_METADATA,
                               .as.metadata = {xpsc_text_of("state"), xpsc_text_of("Edited")}};
    xpsc_status status = XPSC_OK;
    for (size_t i = xpsc_apt_document_count(airport); status == XPSC_OK && i-- > 0;) {
        xpsc_apt_row row = *xpsc_apt_document_row(airport, i);
        if (row.code == XPSC_APT_WINDSOCK) {
            row.as.windsock.lit = 0;
            status = xpsc_apt_document_set_row(airport, i, &row, err);
        } else if (row.code == XPSC_APT_SIGN) {
            status = xpsc_apt_document_remove(airport, i, err);
        }
    }
    return status == XPSC_OK ? xpsc_apt_document_insert_row(airport, 1, &note, err) : status;
}

int main(int argc, char **argv)
{
    xpsc_apt_document *airport = NULL;
    xpsc_source *source;
    xpsc_sink *sink = NULL;
    xpsc_error err;
    if (argc != 3)
        return 2;

    xpsc_status status = xpsc_source_open(NULL, argv[1], &source, &err);
    if (status == XPSC_OK)
        status = xpsc_apt_document_load(source, argv[2], &airport, &err);
    if (status == XPSC_OK)
        status = edit(airport, &err);
    if (status == XPSC_OK)
        status = xpsc_sink_create(NULL, argv[1], XPSC_EXISTING_BACK_UP, &sink, &err);
    if (status == XPSC_OK)
        status = xpsc_apt_document_save(airport, sink, &err);
    xpsc_apt_document_free(airport);
    xpsc_source_free(source); /* Windows cannot replace a file that is open. */
    if (status == XPSC_OK)
        status = xpsc_sink_commit(sink, &err);

    if (status != XPSC_OK)
        fprintf(stderr, "%s: %s; %s\n", err.file, err.message, err.remedy);
    xpsc_sink_free(sink);
    return status != XPSC_OK;
}

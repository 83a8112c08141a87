/* A sink that writes a file: when it may take its name, and what becomes of an old one. */
#include "io/sink_inside.h"

#include <errno.h>

static xpsc_status check_creation(const xpsc_sink *sink, int error, xpsc_error *err)
{
    if (error != EEXIST)
        return xpi_os_check(error, "create", sink->name, err);
    if (sink->existing == XPSC_EXISTING_REFUSE)
        return xpi_fail(err, XPSC_E_EXISTS, xpi_in_file(sink->name), "output-exists",
                        "choose another name, or ask for it to be replaced",
                        "the output file already exists");
    return xpi_fail(err, XPSC_E_EXISTS, xpi_in_file(sink->name), "backup-exists", "move it away",
                    "an earlier backup, %s.bak, is in the way", sink->name);
}

static xpsc_status take_name(xpsc_sink *sink, xpsc_error *err)
{
    XPI_TRY(xpi_watch_check_name(sink->watch, sink->name, err));
    XPI_TRY(check_creation(sink, xpi_os_replace_back_up(sink->replacement), err));
    /* Making the backup may have meant copying, which takes a while. */
    XPI_TRY(xpi_watch_check_name(sink->watch, sink->name, err));
    XPI_TRY(check_creation(sink, xpi_os_replace_commit(sink->replacement), err));
    xpi_watch_renew(sink->watch, sink->name);
    return XPSC_OK;
}

static bool changes_nothing(const xpsc_sink *sink)
{
    if (sink->existing != XPSC_EXISTING_BACK_UP_NEXT &&
        (sink->existing != XPSC_EXISTING_REPLACE || !sink->watch))
        return false;
    return (sink->repeated && sink->repeated == sink->drained) ||
           xpi_os_is_copy_of(sink->file, sink->name);
}

xpsc_status xpi_sink_commit_file(xpsc_sink *sink, xpsc_error *err)
{
    if (changes_nothing(sink))
        return xpi_watch_check_name(sink->watch, sink->name, err);
    XPI_TRY(check_creation(sink, xpi_os_sync(sink->file), err));
    /* Of two runs on one file, the second then finds that the first has replaced it. */
    int lock = sink->watch ? xpi_os_lock(sink->name) : XPI_NO_FILE;
    xpsc_status status = take_name(sink, err);
    xpi_os_close(lock);
    return status;
}

xpsc_status xpi_sink_watch(xpsc_sink *sink, xpi_watch *watch, xpsc_error *err)
{
    if (sink->replacement && !sink->direct && !sink->watch)
        sink->watch = xpi_watch_share(watch, sink->name);
    if (sink->failure.status == XPSC_OK)
        sink->failure.status = xpi_watch_check_name(sink->watch, sink->name, &sink->failure);
    return xpi_sink_status(sink, err);
}

bool xpi_sink_replaces_input(const xpsc_sink *sink)
{
    return sink->watch != NULL;
}

void xpi_sink_repeats_input(xpsc_sink *sink, uint64_t size)
{
    sink->repeated = sink->watch ? size : 0;
}

xpsc_status xpi_sink_blame_change(const xpsc_sink *sink, xpsc_status status, xpsc_error *err)
{
    if (status != XPSC_OK && status != XPSC_E_CANCELLED)
        XPI_TRY(xpi_watch_check_name(sink->watch, sink->name, err));
    return status;
}

xpsc_status xpsc_sink_guard(xpsc_sink *sink, xpsc_source *source, xpsc_error *err)
{
    xpi_watch *watch;
    XPI_NEED(sink && source, err);
    if (!sink->replacement || sink->existing == XPSC_EXISTING_REFUSE || sink->watch)
        return XPSC_OK;
    XPI_TRY(xpi_watch_new(source, &watch, err));
    xpsc_status status = xpi_sink_watch(sink, watch, err);
    xpi_watch_free(watch);
    return status;
}

xpsc_status xpsc_sink_create(const xpsc_context *context, const char *path, xpsc_existing existing,
                             xpsc_sink **sink, xpsc_error *err)
{
    xpsc_sink *made;
    XPI_NEED(sink, err);
    *sink = NULL;
    XPI_NEED(path, err);
    if ((unsigned)existing > XPSC_EXISTING_BACK_UP_NEXT)
        return xpi_fail_argument(err, "the choice for an old file is unknown");
    XPI_TRY(xpsc_sink_to_callback(context, path, NULL, NULL, &made, err));
    made->existing = existing;

    int error = xpi_os_replace_begin(context, path, existing, &made->replacement, &made->file,
                                     &made->direct);
    xpsc_status status = check_creation(made, error, err);
    made->rereadable = !made->direct;
    if (status == XPSC_OK)
        *sink = made;
    else
        xpsc_sink_free(made);
    return status;
}

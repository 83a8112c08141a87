/* Writing a pack's files under a temporary name, and putting them in place once all are whole. */
#include "build/tiles.h"

#include "base/context.h"
#include "base/text.h"
#include "io/folder.h"
#include "io/os.h"
#include "io/sink.h"
#include "packs/installation.h"
#include <errno.h>

#define LONGEST_NAME 64 /* Below the pack's folder. */
#define MOST_ATTEMPTS 1000

typedef struct name {
    char text[LONGEST_NAME / 2];
} name;

typedef struct pack {
    xpi_importer *importer;
    name data;      /* XPI_DATA_FOLDER, in the letter case that the pack already has. */
    name staging;   /* Empty until it has been made. */
    char *paths[2]; /* Room for two at a time. */
    size_t path_size, file_count;
} pack;

static const char *path_of(const pack *out, bool staged, const char *below)
{
    snprintf(out->paths[staged], out->path_size, "%s/%s%s%s", out->importer->folder,
             staged ? out->staging.text : out->data.text, *below ? "/" : "", below);
    return out->paths[staged];
}

/* The files are the tiles, and then perhaps the apt.dat. */
static xpi_held_tile *tile_at(const pack *out, size_t file)
{
    const xpi_held_store *store = &out->importer->dsf->store;
    return file < store->tiles.count ? &store->tiles.items[file] : NULL;
}

static xpi_dsf_name folder_of(const pack *out, size_t file)
{
    const xpi_held_tile *tile = tile_at(out, file);
    return tile ? xpi_dsf_tile_name(tile->west, tile->south, 10) : (xpi_dsf_name){""};
}

static name name_of(const pack *out, size_t file)
{
    const xpi_held_tile *tile = tile_at(out, file);
    name made = {"apt.dat"};
    if (tile)
        snprintf(made.text, sizeof made.text, "%.7s/%.7s.dsf", folder_of(out, file).text,
                 xpi_dsf_tile_name(tile->west, tile->south, 1).text);
    return made;
}

static bool exists(const char *path)
{
    xpi_path_facts facts;
    return xpi_os_examine(path, &facts) == 0;
}

static xpsc_status make_folder(const char *path, xpsc_error *err)
{
    return xpi_os_check(xpi_os_make_folder(path), "create", path, err);
}

static xpsc_status check_place(const pack *out, xpsc_error *err)
{
    const char *path = path_of(out, false, "");
    if (out->importer->options.existing == XPSC_EXISTING_REPLACE || !exists(path))
        return XPSC_OK;
    return xpi_fail(err, XPSC_E_EXISTS, xpi_in_file(path), "output-exists",
                    "choose another folder, or ask for its files to be replaced",
                    "the folder already has scenery");
}

static int note_data_folder(void *user, const char *entry)
{
    name *data = user;
    if (xpi_text_equal_folded(xpsc_text_of(entry), xpsc_text_of(XPI_DATA_FOLDER)))
        snprintf(data->text, sizeof data->text, "%s", entry);
    /* The usual spelling ends the search. */
    return strcmp(entry, XPI_DATA_FOLDER) == 0 ? EEXIST : 0;
}

static xpsc_status begin(pack *out, xpsc_error *err)
{
    out->data = (name){XPI_DATA_FOLDER};
    xpi_os_list_folder(out->importer->folder, note_data_folder, &out->data); /* It may be new. */
    out->path_size = strlen(out->importer->folder) + LONGEST_NAME + 1;
    out->paths[0] = xpi_alloc(out->importer->context, 2, out->path_size);
    if (!out->paths[0])
        return xpi_fail_memory(err);
    out->paths[1] = out->paths[0] + out->path_size;
    return check_place(out, err);
}

xpsc_status xpi_pack_check(xpi_importer *importer, xpsc_error *err)
{
    pack out = {.importer = importer};
    xpsc_status status = begin(&out, err);
    xpi_free(importer->context, out.paths[0]);
    return status;
}

static xpsc_status make_staging(pack *out, xpsc_error *err)
{
    int error = EEXIST;
    for (unsigned attempt = 0; error == EEXIST && attempt < MOST_ATTEMPTS; attempt++) {
        snprintf(out->staging.text, sizeof out->staging.text, ".xpsc-partial-%u", attempt);
        error = xpi_os_make_new_folder(path_of(out, true, ""));
    }
    if (error)
        out->staging = (name){""};
    return xpi_os_check(error, "write", out->importer->folder, err);
}

static int pass_on(void *staged, const void *data, size_t size)
{
    return xpsc_sink_write(staged, data, size, NULL) == XPSC_OK ? 0 : EIO;
}

/* The writers get a sink with the file's own name, for their messages. */
static xpsc_status fill(const pack *out, size_t file, xpsc_sink *staged, xpsc_error *err)
{
    xpi_importer *importer = out->importer;
    xpi_held_tile *tile = tile_at(out, file);
    xpsc_sink *sink;
    XPI_TRY(xpsc_sink_to_callback(importer->context, path_of(out, false, name_of(out, file).text),
                                  pass_on, staged, &sink, err));
    xpsc_status status = tile ? xpsc_sink_compress(sink, importer->compression, err) : XPSC_OK;
    if (status == XPSC_OK)
        status = tile ? xpi_write_tile(importer, tile, tile->west, tile->south, sink, err)
                      : xpi_apt_builder_finish(importer, sink, err);
    if (status == XPSC_OK)
        status = xpsc_sink_commit(sink, err);
    xpsc_sink_free(sink);
    XPI_TRY(xpi_sink_status(staged, err));
    return status;
}

static xpsc_status write_file(const pack *out, size_t file, xpsc_error *err)
{
    const xpsc_context *context = out->importer->context;
    xpsc_sink *staged;
    XPI_TRY(xpi_progress(context, out->importer->folder, file, out->file_count, err));
    XPI_TRY(make_folder(path_of(out, true, folder_of(out, file).text), err));
    XPI_TRY(xpsc_sink_create(context, path_of(out, true, name_of(out, file).text),
                             XPSC_EXISTING_REFUSE, &staged, err));
    xpsc_status status = fill(out, file, staged, err);
    if (status == XPSC_OK)
        status = xpsc_sink_commit(staged, err);
    xpsc_sink_free(staged);
    return status;
}

static xpsc_status put_in_place(const pack *out, const char *below, xpsc_error *err)
{
    const char *to = path_of(out, false, below);
    return xpi_os_check(xpi_os_rename(path_of(out, true, below), to), "write", to, err);
}

/* All that can be foreseen to stand in the way is met before the first file is replaced. */
static xpsc_status replace_files(const pack *out, xpsc_error *err)
{
    for (size_t file = 0; file < out->file_count; file++) {
        xpi_path_facts facts;
        XPI_TRY(make_folder(path_of(out, false, folder_of(out, file).text), err));
        const char *path = path_of(out, false, name_of(out, file).text);
        int error = xpi_os_examine(path, &facts);
        error = error == ENOENT ? 0 : !error && facts.kind == XPI_PATH_FOLDER ? EISDIR : error;
        XPI_TRY(xpi_os_check(error, "write", path, err));
    }
    for (size_t file = 0; file < out->file_count; file++)
        XPI_TRY(put_in_place(out, name_of(out, file).text, err));
    return XPSC_OK;
}

static xpsc_status write_pack(pack *out, xpsc_error *err)
{
    XPI_TRY(begin(out, err));
    XPI_TRY(make_folder(out->importer->folder, err));
    XPI_TRY(make_staging(out, err));
    for (size_t file = 0; file < out->file_count; file++)
        XPI_TRY(write_file(out, file, err));
    XPI_TRY(xpi_import_end_input(out->importer, err));
    XPI_TRY(check_place(out, err));
    return exists(path_of(out, false, "")) ? replace_files(out, err) : put_in_place(out, "", err);
}

static void remove_staging(const pack *out)
{
    for (size_t file = 0; file < out->file_count; file++) {
        xpi_os_remove(path_of(out, true, name_of(out, file).text));
        xpi_os_remove(path_of(out, true, folder_of(out, file).text));
    }
    xpi_os_remove(path_of(out, true, ""));
}

xpsc_status xpi_pack_finish(xpi_importer *importer, xpsc_error *err)
{
    pack out = {.importer = importer,
                .file_count =
                    importer->dsf->store.tiles.count + !xpi_apt_builder_is_empty(importer)};
    if (!out.file_count)
        return xpi_fail(err, XPSC_E_DATA, xpi_in_file(importer->name), "nothing-to-import",
                        "give it at least one feature", "there is nothing to put in the pack");
    bool is_new = !exists(importer->folder);
    xpsc_status status = write_pack(&out, err);
    if (out.staging.text[0])
        remove_staging(&out);
    if (status != XPSC_OK && is_new)
        xpi_os_remove(importer->folder);
    xpi_free(importer->context, out.paths[0]);
    return status;
}

/* Measuring packs, and summing files by the pack that their paths put them in. */
#include "stats/store.h"

#include "base/text.h"
#include "packs/installation.h"

/* Take the last name off a path. */
static xpsc_text take_name(xpsc_text *path)
{
    const char *end = xpi_end_of(*path);
    while (path->size && !xpi_is_slash(path->data[path->size - 1]))
        path->size--;
    xpsc_text name = xpi_text_between(xpi_end_of(*path), end);
    while (path->size && xpi_is_slash(path->data[path->size - 1]))
        path->size--;
    return name;
}

/* The folder that holds the file's "Earth nav data", or else the file's own folder. */
static xpsc_text pack_of(xpsc_text path)
{
    take_name(&path);
    for (xpsc_text above = path; above.size;)
        if (xpi_text_equal_folded(take_name(&above), xpsc_text_of(XPI_DATA_FOLDER)))
            path = above, above.size = 0;
    return path.size ? path : xpsc_text_of(".");
}

/* By the smallest of a file's measured forms that X-Plane loads. */
static uint64_t could_save(const xpsc_figures *file)
{
    const xpsc_form *legacy = &file->forms[XPSC_ENCODING_LEGACY];
    const uint64_t sizes[] = {legacy->bytes, file->optimized_bytes,
                              file->dsf_files ? legacy->compressed_bytes : 0,
                              file->dsf_files ? file->optimized_compressed_bytes : 0};
    uint64_t least = file->stored_bytes;
    for (size_t i = 0; i < XPI_COUNT_OF(sizes); i++)
        least = sizes[i] && sizes[i] < least ? sizes[i] : least;
    return file->stored_bytes - least;
}

xpsc_status xpi_stats_add_to_pack(xpsc_stats *stats, xpi_measured file, xpsc_error *err)
{
    uint32_t number;
    XPI_TRY(XPI_RESERVE(stats->context, stats->packs, stats->packs.count + 1, err));
    XPI_TRY(xpi_text_set_add(stats->context, &stats->pack_paths, pack_of(file.name), &number, err));
    xpi_named_figures *pack = &stats->packs.items[number];
    if (number == stats->packs.count) {
        xpsc_text path = stats->pack_paths.texts.items[stats->packs.count++];
        *pack = (xpi_named_figures){.path = path, .figures.size = sizeof pack->figures};
        pack->name = take_name(&path);
    }
    xpsc_figures figures = xpi_unpack_figures(&file.packed.data);
    xpi_figures_add(&pack->figures, &figures);
    pack->could_save = xpi_figure_sum(pack->could_save, could_save(&figures));
    return XPSC_OK;
}

xpsc_status xpsc_stats_add_packs(xpsc_stats *stats, const char *root, uint64_t *failures,
                                 xpsc_error *err)
{
    XPI_NEED(stats && root, err);
    xpsc_installation *installation;
    XPI_TRY(xpsc_installation_open(stats->context, root, NULL, &installation, err));
    size_t count = xpsc_installation_pack_count(installation);
    XPI_ARRAY(const char *) paths = {0};
    xpsc_status status = XPI_RESERVE(stats->context, paths, count + 1, err);
    for (size_t i = 0; status == XPSC_OK && i < count; i++)
        paths.items[i] = xpsc_installation_pack(installation, i)->path;
    if (status == XPSC_OK)
        status = xpsc_stats_add_paths(stats, count ? paths.items : &root, count ? count : 1, NULL,
                                      failures, err);
    xpi_free(stats->context, paths.items);
    xpsc_installation_free(installation);
    return status;
}

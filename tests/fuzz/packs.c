/* The readers of scenery_packs.ini, library.txt and art assets. */
#include "fuzz.h"

#include "packs/assets.h"
#include "packs/files.h"
#include "packs/ini.h"
#include "packs/library.h"

static bool is_inside(xpsc_text part, xpsc_text whole)
{
    return !part.size || (part.data >= whole.data && xpi_end_of(part) <= xpi_end_of(whole));
}

/* Sorting writes the lines again, so none may be lost or changed. */
void fuzz_ini(xpsc_text input)
{
    xpi_ini ini = {0};
    if (accepted(xpi_ini_read(fuzz_context, reading(input), &ini, &fuzz_error))) {
        xpsc_text rest = xpi_text_skip_bom(input);
        for (size_t i = 0; i < ini.lines.count; i++) {
            xpsc_text text = ini.lines.items[i].text;
            PROMISE(text.size <= rest.size && same_bytes(text, (xpsc_text){rest.data, text.size}));
            PROMISE(is_inside(ini.lines.items[i].path, text));
            rest = xpi_text_between(rest.data + text.size, xpi_end_of(rest));
            size_t ending = xpi_text_starts_with(rest, "\r\n") ? 2 : rest.size > 0;
            rest = xpi_text_between(rest.data + ending, xpi_end_of(rest));
        }
        PROMISE(rest.size == 0);
    }
    xpi_ini_free(fuzz_context, &ini);
}

static xpsc_status take_export(void *user, const xpi_export *entry, xpsc_error *err)
{
    static const int32_t corner[2] = {-9, 47};
    (void)user;
    (void)err;
    PROMISE(entry->file.size && !xpi_leads_out(entry->file, 0));
    PROMISE(!memchr(entry->file.data, '\\', entry->file.size));
    PROMISE(entry->kind == XPI_EXPORT_BITMAP || (entry->name.size && entry->seasons));
    PROMISE(xpi_region_applies(entry->region, NULL) != XPI_APPLIES_ALWAYS ||
            xpi_region_applies(entry->region, corner) == XPI_APPLIES_ALWAYS);
    return XPSC_OK;
}

static xpsc_status take_reference(void *user, const xpi_reference *reference, xpsc_error *err)
{
    (void)user;
    (void)err;
    PROMISE(reference->name.size && is_inside(reference->name, reference->widest));
    PROMISE(reference->art != XPI_ART_NONE);
    return XPSC_OK;
}

/* An asset is text of the same kind, so the input is read as one of those too. */
void fuzz_library(xpsc_text input)
{
    static const char *const assets[] = {"input.obj", "input.fac"};
    xpi_arena arena = {0};
    accepted(
        xpi_library_read(fuzz_context, reading(input), &arena, take_export, NULL, &fuzz_error));
    xpi_arena_free(fuzz_context, &arena);
    for (size_t i = 0; i < XPI_COUNT_OF(assets); i++) {
        xpsc_source *source;
        WORKS(xpsc_source_from_memory(fuzz_context, assets[i], input.data, input.size, &source,
                                      &fuzz_error));
        accepted(xpi_asset_read(source, take_reference, NULL, &fuzz_error));
        xpsc_source_free(source);
    }
}

/*
 * Finding the paths in an art asset. The formats have many keywords and gain more, so a path is
 * told by its extension, and the keyword only says whether X-Plane is known to open it.
 */
#include "packs/assets.h"

#include "packs/text_file.h"

static const struct {
    const char *keyword;
    unsigned words_before; /* That are neither numbers nor the path. */
    bool several;          /* Each word with an extension is a path of its own. */
} keywords[] = {
    {"TEXTURE", 0, false},
    {"TEXTURE_LIT", 0, false},
    {"TEXTURE_NORMAL", 0, false},
    {"TEXTURE_DRAPED", 0, false},
    {"TEXTURE_DRAPED_NORMAL", 0, false},
    {"TEXTURE_MAP", 1, false},
    {"TEXTURE_NOWRAP", 0, false},
    {"TEXTURE_LIT_NOWRAP", 0, false},
    {"TEXTURE_TILE", 0, false},
    {"RUNWAY_TILE", 0, false},
    {"BASE_TEX", 0, false},
    {"BASE_TEX_NOWRAP", 0, false},
    {"LIT_TEX", 0, false},
    {"LIT_TEX_NOWRAP", 0, false},
    {"BORDER_TEX", 0, false},
    {"COMPOSITE_TEX", 0, false},
    {"COMPOSITE_NOISE", 0, false},
    {"AUTO_SLOPE_HILL", 0, false},
    {"AUTO_SLOPE_CLIFF", 0, false},
    {"DECAL_LIB", 0, false},
    {"OBJ", 0, false},
    {"OBJECT", 0, false},
    {"OBJECT_DRAPED", 1, false},
    {"OBJECT_GRADED", 1, false},
    {"OBJECT_FREQ", 0, true},
    {"OBJECT_ALT", 0, true},
    {"FACADE", 0, false},
    {"FACADE_SCRAPER_MODEL", 0, true},
    {"FACADE_SCRAPER_MODEL_OFFSET", 0, true},
};

static bool has_one_of(xpsc_text name, const char *extensions)
{
    const size_t size = 4;
    if (name.size <= size || name.data[name.size - size] != '.')
        return false;
    for (; *extensions; extensions += size)
        if (xpi_text_equal_folded((xpsc_text){xpi_end_of(name) - size, size},
                                  (xpsc_text){extensions, size}))
            return true;
    return false;
}

xpi_art xpi_art_of(xpsc_text name)
{
    if (has_one_of(name, ".dds.png.bmp"))
        return XPI_ART_TEXTURE;
    return has_one_of(name, ".obj.pol.lin.fac.for.agp.ags.agb.str.net.ter.bch.dcl.pss")
               ? XPI_ART_ASSET
               : XPI_ART_NONE;
}

typedef struct asset_reading {
    xpi_reference_fn *take;
    void *user;
    bool is_object;
    bool is_old;        /* An object of version 700, whose fourth line is its texture. */
    bool from_sketchup; /* Its exporter names night textures that were never made. */
    unsigned lines;     /* That are neither blank nor comments, up to 4. */
} asset_reading;

/* Take words off `*rest` through the first with an art extension, or with `last` through the last.
 */
static xpsc_text take_path(xpsc_text *rest, bool last)
{
    xpsc_text left = *rest = xpi_text_trim(*rest), path = {rest->data, 0};
    while (left.size && (last || !path.size)) {
        xpsc_text word = xpi_text_word(&left);
        if (path.size && xpi_is_comment(word))
            break;
        if (xpi_art_of(word) != XPI_ART_NONE) {
            path = xpi_text_between(path.data, xpi_end_of(word));
            *rest = left;
        }
    }
    return path;
}

/* Drop the words before a path: numbers, the "-" that stands for no object, or with `all` any. */
static xpsc_text narrowest(xpsc_text path, bool all)
{
    for (;;) {
        xpsc_text rest = path, word = xpi_text_word(&rest);
        if (!rest.size || !(all || xpi_word_is_number(word, NULL) || xpsc_text_is(word, "-")))
            return path;
        path = xpi_text_trim(rest);
    }
}

/* X-Plane adds the extension to a texture that has none, or swaps one that it cannot read. */
static xpsc_status give_bare_texture(const asset_reading *reading, xpsc_text name, uint64_t line,
                                     xpsc_error *err)
{
    xpi_reference reference = {name, name, line, XPI_ART_TEXTURE, false};
    return name.size ? reading->take(reading->user, &reference, err) : XPSC_OK;
}

static xpsc_status take_line(void *user, xpi_line line, uint64_t number, xpsc_error *err)
{
    asset_reading *reading = user;
    xpsc_text rest = line.text, word = xpi_text_word(&rest);
    if (!word.size || xpi_is_comment(word))
        return XPSC_OK;
    if (reading->is_object) {
        reading->lines += reading->lines < 4;
        reading->is_old |= reading->lines == 2 && xpsc_text_is(word, "700");
        if (reading->is_old && reading->lines == 4) {
            XPI_TRY(give_bare_texture(reading, word, number, err));
            return XPSC_END;
        }
        reading->from_sketchup |= xpi_text_starts_with(line.text, "TEXTURE\t\t");
        if (xpsc_text_is(word, "VT") || xpsc_text_is(word, "VLINE") || xpsc_text_is(word, "VLIGHT"))
            return XPSC_END;
    }

    xpsc_text whole = xpi_text_trim(rest);
    if (!take_path(&rest, false).size)
        return xpsc_text_is(word, "TEXTURE") || xpsc_text_is(word, "TEXTURE_LIT")
                   ? give_bare_texture(reading, whole, number, err)
                   : XPSC_OK;

    size_t i = 0;
    while (i < XPI_COUNT_OF(keywords) && !xpsc_text_is(word, keywords[i].keyword))
        i++;
    bool known = i < XPI_COUNT_OF(keywords), several = !known || keywords[i].several;
    bool certain = known && !(reading->from_sketchup && xpsc_text_is(word, "TEXTURE_LIT"));
    rest = whole;
    for (unsigned skipped = 0; known && skipped < keywords[i].words_before; skipped++)
        xpi_text_word(&rest);
    for (xpsc_text path; (path = take_path(&rest, !several)).size;) {
        xpi_reference reference = {narrowest(path, !known), path, number, xpi_art_of(path),
                                   certain};
        XPI_TRY(reading->take(reading->user, &reference, err));
        if (!several || xpi_is_comment(xpi_text_trim(rest)))
            break;
    }
    return XPSC_OK;
}

xpsc_status xpi_asset_read(xpsc_source *source, xpi_reference_fn *take, void *user, xpsc_error *err)
{
    asset_reading reading = {
        .take = take,
        .user = user,
        .is_object = xpi_text_has_extension(xpsc_text_of(xpsc_source_name(source)), ".obj"),
    };
    return xpi_each_line(source, take_line, &reading, err);
}

/* The table of figures, and the arithmetic that it drives. */
#include "stats/figures.h"

/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): a member's name cannot be parenthesised */
#define FIELD(member, needs, ...) {{__VA_ARGS__}, offsetof(xpsc_figures, member), needs}
#define COST(member, count_key, ...) \
    FIELD(member.count, 0, __VA_ARGS__, count_key), \
    FIELD(member.legacy_points, 0, __VA_ARGS__, "legacy_points"), \
    FIELD(member.vc_points, 0, __VA_ARGS__, "vc_points")
#define CLASS(name, key) COST(paths.classes[XPSC_CLASS_##name], "vertices", "classes", key)
#define SEGMENT(name, key) COST(paths.segments[XPSC_SEGMENT_##name], "count", "segments", key)
#define ROADS(member) FIELD(roads.member, 0, "roads", #member)
#define FORM(encoding, key) \
    FIELD(forms[encoding].points, 0, key, "points"), \
    FIELD(forms[encoding].bytes, 0, key, "bytes"), \
    FIELD(forms[encoding].flag_bytes, 0, key, "flag_bytes"), \
    FIELD(forms[encoding].compressed_bytes, XPI_WHOLE_FILES | XPI_COMPRESSED, key, \
          "compressed_bytes"), \
    FIELD(packed_bytes[encoding], XPI_WHOLE_FILES | XPI_PACKED, key, "packed_bytes")
/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

const xpi_figure_field xpi_figure_fields[] = {
    FIELD(airports, 0, "airports"),
    FIELD(paths.chains, 0, "chains"),
    FIELD(vertices, 0, "vertices"),
    CLASS(LINE, "line"),
    CLASS(NON_SPLIT, "non_split"),
    CLASS(SPLIT, "split"),
    CLASS(TRANSITION, "transition"),
    CLASS(PLAIN_BESIDE_CURVE, "plain_beside_curve"),
    CLASS(ONE_HANDLE, "one_handle"),
    CLASS(STRING_END, "string_end"),
    SEGMENT(LINE, "line"),
    SEGMENT(NON_SPLIT, "non_split"),
    SEGMENT(SPLIT, "split"),
    ROADS(lines),
    ROADS(quadratics),
    ROADS(cubics),
    ROADS(shipping_points),
    ROADS(vc_points),
    FORM(XPSC_ENCODING_LEGACY, "legacy"),
    FORM(XPSC_ENCODING_VC, "vc"),
    FIELD(optimized_bytes, XPI_WHOLE_FILES | XPI_OPTIMIZED, "optimized", "bytes"),
    FIELD(optimized_compressed_bytes, XPI_WHOLE_FILES | XPI_OPTIMIZED | XPI_COMPRESSED, "optimized",
          "compressed_bytes"),
    FIELD(stored_bytes, XPI_WHOLE_FILES, "stored_bytes"),
    FIELD(apt_files, XPI_WHOLE_FILES, "apt_files"),
    FIELD(dsf_files, XPI_WHOLE_FILES, "dsf_files"),
    FIELD(vc_only_files, XPI_WHOLE_FILES, "vc_only_files"),
    {{NULL}, 0, 0},
};

void xpi_figures_add(xpsc_figures *total, const xpsc_figures *part)
{
    for (const xpi_figure_field *field = xpi_figure_fields; field->keys[0]; field++)
        *xpi_figure_slot(total, field) =
            xpi_figure_sum(xpi_figure_value(total, field), xpi_figure_value(part, field));
}

bool xpi_figures_are_empty(const xpsc_figures *figures)
{
    for (const xpi_figure_field *field = xpi_figure_fields; field->keys[0]; field++)
        if (xpi_figure_value(figures, field))
            return false;
    return true;
}

enum {
    LONGEST_NUMBER = 10,
    MORE = 0x80 /* Set in every byte of a number but its last. */
};

static void pack(xpi_bytes *bytes, uint64_t value)
{
    for (; value >= MORE; value /= MORE)
        bytes->items[bytes->count++] = (char)(value % MORE + MORE);
    bytes->items[bytes->count++] = (char)value;
}

xpsc_status xpi_pack_number(const xpsc_context *context, xpi_bytes *bytes, uint64_t value,
                            xpsc_error *err)
{
    XPI_TRY(XPI_RESERVE(context, *bytes, bytes->count + LONGEST_NUMBER, err));
    pack(bytes, value);
    return XPSC_OK;
}

xpsc_status xpi_pack_figures(const xpsc_context *context, xpi_bytes *bytes,
                             const xpsc_figures *figures, xpsc_error *err)
{
    const size_t most = XPI_COUNT_OF(xpi_figure_fields) * LONGEST_NUMBER;
    XPI_TRY(XPI_RESERVE(context, *bytes, bytes->count + most, err));
    for (const xpi_figure_field *field = xpi_figure_fields; field->keys[0]; field++)
        pack(bytes, xpi_figure_value(figures, field));
    return XPSC_OK;
}

uint64_t xpi_unpack_number(const char **next)
{
    uint64_t value = 0;
    for (uint64_t weight = 1;; weight *= MORE) {
        unsigned char byte = (unsigned char)*(*next)++;
        value += weight * (byte % MORE);
        if (byte < MORE)
            return value;
    }
}

xpsc_figures xpi_unpack_figures(const char **next)
{
    xpsc_figures figures = {.size = sizeof figures};
    for (const xpi_figure_field *field = xpi_figure_fields; field->keys[0]; field++)
        *xpi_figure_slot(&figures, field) = xpi_unpack_number(next);
    return figures;
}

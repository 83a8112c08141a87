/* Reading scenery_packs.ini. */
#include "packs/ini.h"

#include "packs/text_file.h"

typedef struct ini_reading {
    const xpsc_context *context;
    const char *name;
    xpi_ini *ini;
    xpi_text_header header;
    bool in_body;
} ini_reading;

static xpsc_status take_line(void *user, xpi_line line, uint64_t number, xpsc_error *err)
{
    ini_reading *reading = user;
    const xpsc_context *context = reading->context;
    xpi_ini *ini = reading->ini;
    if (number == 1)
        ini->newline = xpi_lines_newline(line);
    XPI_TRY(xpi_arena_keep(context, &ini->arena, &line.text, err));

    xpsc_text rest = line.text, word = xpi_text_word(&rest);
    bool enabled = xpi_text_equal_folded(word, xpsc_text_of(XPI_INI_KEYWORD));
    bool known = enabled || xpi_text_equal_folded(word, xpsc_text_of(XPI_INI_KEYWORD "_DISABLED"));
    xpi_ini_line kept = {.text = line.text, .enabled = enabled};
    if (known)
        kept.path = xpi_text_trim(rest);
    XPI_TRY(XPI_PUSH(context, ini->lines, kept, err));

    reading->in_body |= known;
    if (kept.path.size || !word.size || xpi_is_comment(word) ||
        (!reading->in_body && xpi_text_header_takes(&reading->header, word)))
        return XPSC_OK;
    xpi_place place = xpi_at_line(reading->name, number, 1);
    if (known)
        return xpi_warn(context, err, place, "ini-line", "add the pack's path, or delete the line",
                        "the line names no pack");
    return xpi_warn(context, err, place, "ini-line",
                    "start it with " XPI_INI_KEYWORD " or " XPI_INI_KEYWORD "_DISABLED",
                    "'%.*s' is not a keyword, so the line lists no pack", XPI_QUOTE(word));
}

xpsc_status xpi_ini_read(const xpsc_context *context, xpsc_source *source, xpi_ini *ini,
                         xpsc_error *err)
{
    ini_reading reading = {context, xpsc_source_name(source), ini, {.kind = "SCENERY"}, false};
    XPI_TRY(xpi_each_line(source, take_line, &reading, err));
    ini->has_header = reading.header.lines != 0;
    if (!reading.in_body || xpi_text_header_is_whole(&reading.header))
        return XPSC_OK;
    return xpi_warn(context, err, xpi_at_line(reading.name, 1, 1), "ini-line",
                    "start it with the three lines I, 1000 Version and SCENERY",
                    "the file's header is missing or incomplete");
}

void xpi_ini_free(const xpsc_context *context, xpi_ini *ini)
{
    xpi_free(context, ini->lines.items);
    xpi_arena_free(context, &ini->arena);
    *ini = (xpi_ini){0};
}

/* scenery_packs.ini, with every line kept so that it can be written again. */
#ifndef XPI_PACKS_INI_H
#define XPI_PACKS_INI_H

#include "base/memory.h"
#include "base/text.h"
#include <xpsc/io.h>

#define XPI_INI_NAME "scenery_packs.ini"
#define XPI_INI_KEYWORD "SCENERY_PACK"
#define XPI_INI_GLOBAL_AIRPORTS "*GLOBAL_AIRPORTS*"

typedef struct xpi_ini_line {
    xpsc_text text;
    xpsc_text path; /* The end of `text`; empty if the line is no entry. */
    bool enabled;
    struct xpi_pack *pack; /* For the reader's caller: the pack that the entry names. */
} xpi_ini_line;

static inline bool xpi_ini_is_global_airports(const xpi_ini_line *line)
{
    return xpi_text_equal_folded(line->path, xpsc_text_of(XPI_INI_GLOBAL_AIRPORTS));
}

/* It starts zeroed. */
typedef struct xpi_ini {
    XPI_ARRAY(xpi_ini_line) lines;
    xpsc_text newline; /* That of the first line; empty if there is none. */
    bool has_header;   /* Or any part of one. */
    xpi_arena arena;
} xpi_ini;

/* Warns, through `context`, of each line that is not understood. */
xpsc_status xpi_ini_read(const xpsc_context *context, xpsc_source *source, xpi_ini *ini,
                         xpsc_error *err);
void xpi_ini_free(const xpsc_context *context, xpi_ini *ini);

#endif

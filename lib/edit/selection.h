/* What an extraction asks for: airports, a box, and kinds. */
#ifndef XPI_EDIT_SELECTION_H
#define XPI_EDIT_SELECTION_H

#include "base/hash.h"
#include <xpsc/edit.h>

/* A name for one or more of a format's classes of things, which it numbers by bits. */
typedef struct xpi_kind_word {
    const char *name, *singular;
    uint32_t classes;
} xpi_kind_word;

typedef struct xpi_kinds {
    const xpi_kind_word *list; /* Ends with an entry that has no name. */
    const char *remedy;        /* Names them. */
    uint32_t patterned;        /* The classes that have definitions. */
    uint32_t subtyped;         /* Those that have subtypes. */
} xpi_kinds;

typedef struct xpi_selector {
    const char *text;
    uint32_t classes;
    const char *pattern; /* NULL for any definition. */
    int64_t subtype;     /* -1 for any. */
    bool drops, matched;
} xpi_selector;

typedef struct xpi_selection {
    const xpsc_context *context;
    const char *file;
    xpsc_extract_options options;
    bool lenient; /* The file is one of a pack's, so it need not know each kind and airport. */
    XPI_ARRAY(xpi_selector) selectors;
    uint32_t only_classes; /* All that `only` names. */

    xpi_text_set ids;      /* The IDs without wildcards, in capitals. */
    XPI_ARRAY(bool) found; /* For each of `ids`. */
    size_t found_count;
    XPI_ARRAY(xpi_selector) id_patterns;
    xpi_bytes capitals;
} xpi_selection;

/* `selection` starts with its first four members set, and must be freed even if this fails. */
xpsc_status xpi_selection_init(xpi_selection *selection, const xpi_kinds *kinds, xpsc_error *err);
void xpi_selection_free(xpi_selection *selection);

/*
 * Whether `only` and `drop` keep a thing of one class. If `only` names none of the classes
 * `among`, it does not apply.
 */
bool xpi_selects_kind(xpi_selection *selection, uint32_t class_bit, uint32_t among,
                      xpsc_text definition, uint32_t subtype);

bool xpi_selects_point(const xpi_selection *selection, xpsc_point point);

/* With `once`, an ID without wildcards selects only the first airport that has it. */
xpsc_status xpi_selects_airport(xpi_selection *selection, xpsc_text id, bool once, bool *selected,
                                xpsc_error *err);

/* Whether no further airport can be selected. */
bool xpi_selection_is_spent(const xpi_selection *selection);

/* Fail if an airport was never met, and warn of patterns that matched nothing. */
xpsc_status xpi_selection_finish(xpi_selection *selection, xpsc_error *err);

/* Point `*id` at a copy in capitals, which is in `room`. */
xpsc_status xpi_capitalise(const xpsc_context *context, xpi_bytes *room, xpsc_text *id,
                           xpsc_error *err);

#endif

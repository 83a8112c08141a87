/*
 * Making one tile from some or all of the items of several. Extracting and merging are both this.
 *
 * Each input is read twice: once to learn which definitions and junctions its kept items need, and
 * once to write those items under their new numbers.
 */
#ifndef XPI_EDIT_ASSEMBLY_H
#define XPI_EDIT_ASSEMBLY_H

#include "dsf/write/plan.h"
#include "edit/selection.h"

/* The tables that commands refer to. Rasters go by name. */
#define XPI_DRAWN_TABLES XPSC_DSF_RASTERS

typedef struct xpi_input_definition {
    xpsc_text name;
    bool kept, dropped; /* Whether some item of it is. */
    int level;
    uint32_t number; /* In the result. */
} xpi_input_definition;

typedef struct xpi_junction {
    uint32_t id, new_id;
    xpsc_point at;
} xpi_junction;

typedef struct xpi_input_property {
    xpsc_text name, value;
    xpsc_text airport; /* Of an exclusion. */
} xpi_input_property;

typedef struct xpi_input_tile {
    const char *name;
    xpsc_dsf_reader *reader;
    XPI_ARRAY(xpi_input_property) properties;
    XPI_ARRAY(xpi_input_definition) definitions[XPI_DRAWN_TABLES];
    XPI_ARRAY(int32_t) filters;        /* The new number of each. */
    XPI_ARRAY(xpi_junction) junctions; /* Of the kept roads; in the end sorted and distinct. */
    bool kept[XPI_DRAWN_TABLES], dropped[XPI_DRAWN_TABLES]; /* Whether some item is. */
} xpi_input_tile;

/* Says whether to keep an item. It sees every item twice, and may also refuse properties. */
typedef xpsc_status xpi_item_test(void *user, const xpsc_dsf_item *item, bool *kept,
                                  xpsc_error *err);

typedef struct xpi_assembly {
    const xpsc_context *context;
    xpi_item_test *test; /* NULL keeps everything. */
    void *user;
    xpsc_error *err;

    xpi_input_tile *tiles;
    size_t tile_count;
    xpsc_dsf_writer *writer;
    int32_t filter_count; /* In the result. */
} xpi_assembly;

/* Only the first four members of `work` are set. This frees all that it adds. */
xpsc_status xpi_assemble(xpi_assembly *work, xpsc_source *const *sources, size_t count,
                         const xpsc_dsf_read_options *options, xpsc_sink *sink, uint64_t *items);

/* assembly_tables.c */

/* Write a table's definitions, and give each input's their new numbers. */
xpsc_status xpi_assemble_table(xpi_assembly *work, xpsc_dsf_table table);

/* assembly_properties.c */

/* Write the properties, and give each input's filters their new numbers. */
xpsc_status xpi_assemble_properties(xpi_assembly *work);

/* junctions.c */
xpsc_status xpi_junctions_note(xpi_assembly *work, xpi_input_tile *tile, const xpsc_dsf_item *road);
xpsc_status xpi_junctions_number(xpi_assembly *work);
/* The new ID of one of a kept road's points. */
uint32_t xpi_junction_id(const xpi_input_tile *tile, const xpsc_dsf_item *road, size_t point);

/* extract_dsf.c */
xpsc_status xpi_extract_dsf(xpsc_source *source, xpsc_sink *sink, xpi_selection *selection,
                            xpsc_edit_summary *summary, xpsc_error *err);

#endif

/* Finding a tile's atoms, and the strings and rasters that they hold. */
#include "dsf/levels.h"
#include "dsf/tile.h"

typedef struct atom_rule {
    uint32_t id, parent;
    bool nests, repeats, required;
} atom_rule;

static const atom_rule rules[] = {
    {XPI_DSF_HEAD, 0, .nests = true, .required = true},
    {XPI_DSF_PROP, XPI_DSF_HEAD, .required = true},
    {XPI_DSF_DEFN, 0, .nests = true, .required = true},
    {XPI_DSF_TERT, XPI_DSF_DEFN, .required = false},
    {XPI_DSF_OBJT, XPI_DSF_DEFN, .required = false},
    {XPI_DSF_POLY, XPI_DSF_DEFN, .required = false},
    {XPI_DSF_NETW, XPI_DSF_DEFN, .required = false},
    {XPI_DSF_DEMN, XPI_DSF_DEFN, .required = false},
    {XPI_DSF_GEOD, 0, .nests = true, .required = true},
    {XPI_DSF_POOL, XPI_DSF_GEOD, .repeats = true},
    {XPI_DSF_SCAL, XPI_DSF_GEOD, .repeats = true},
    {XPI_DSF_PO32, XPI_DSF_GEOD, .repeats = true},
    {XPI_DSF_SC32, XPI_DSF_GEOD, .repeats = true},
    {XPI_DSF_CMDS, 0, .required = true},
    {XPI_DSF_DEMS, 0, .nests = true},
    {XPI_DSF_DEMI, XPI_DSF_DEMS, .repeats = true},
    {XPI_DSF_DEMD, XPI_DSF_DEMS, .repeats = true},
};

bool xpi_dsf_is_free_atom(uint32_t parent, uint32_t id)
{
    bool nests = false;
    for (size_t rule = 0; rule < XPI_COUNT_OF(rules); rule++) {
        if (rules[rule].parent == parent && rules[rule].id == id)
            return false;
        nests |= rules[rule].parent == parent;
    }
    return nests;
}

static void name_atom(xpi_dsf_atom *atom)
{
    for (int letter = 0; letter < 4; letter++)
        atom->name[letter] = (char)(atom->id >> (24 - 8 * letter));
}

/* Read the header at `start` of an atom that must end by `end`. */
static xpsc_status take_atom(const xpi_dsf_tile *tile, const uint8_t *start, const uint8_t *end,
                             xpi_dsf_atom *atom, xpsc_error *err)
{
    size_t room = (size_t)(end - start);
    if (room < XPI_DSF_ATOM_HEADER_SIZE)
        return xpi_dsf_fail(tile, err, atom, start, "bad-atom-length",
                            "%zu bytes are left over, too few for an atom", room);
    uint32_t length = xpi_load32(start + 4);
    atom->id = xpi_load32(start);
    name_atom(atom);
    if (length < XPI_DSF_ATOM_HEADER_SIZE)
        return xpi_dsf_fail(tile, err, atom, start, "bad-atom-length",
                            "an atom claims %" PRIu32 " bytes, fewer than its own header", length);
    if (length > room)
        return xpi_dsf_fail(tile, err, atom, start, "bad-atom-length",
                            "an atom claims %" PRIu32 " bytes, but only %zu are left in %s", length,
                            room, atom->parent ? "its parent" : "the file");
    atom->data = start + XPI_DSF_ATOM_HEADER_SIZE;
    atom->size = length - XPI_DSF_ATOM_HEADER_SIZE;
    return XPSC_OK;
}

/* `seen` has a flag for each rule. Of an atom that should be unique, only the first counts. */
static xpsc_status classify(const xpi_dsf_tile *tile, xpi_dsf_atom *atom, bool *seen,
                            xpsc_error *err)
{
    for (size_t rule = 0; rule < XPI_COUNT_OF(rules); rule++) {
        if (rules[rule].id != atom->id || rules[rule].parent != atom->parent)
            continue;
        if (seen[rule] && !rules[rule].repeats)
            return xpi_warn(tile->context, err, xpi_dsf_place(tile, atom, xpi_dsf_atom_start(atom)),
                            "duplicate-atom", "export the tile again",
                            "a second %s atom is ignored", atom->name);
        seen[rule] = true;
        atom->nests = rules[rule].nests;
        return XPSC_OK;
    }
    atom->unknown = true;
    return XPSC_OK;
}

static xpsc_status find_atoms(xpi_dsf_tile *tile, xpsc_error *err)
{
    const uint8_t *next = (const uint8_t *)tile->bytes.items;
    const uint8_t *end = next + tile->bytes.count - XPI_DSF_DIGEST_SIZE, *parent_end = end;
    bool seen[XPI_COUNT_OF(rules)] = {false};
    uint32_t parent = 0;

    for (next += XPI_DSF_HEADER_SIZE; next < end;) {
        if (next == parent_end) {
            parent = 0;
            parent_end = end;
        }
        xpi_dsf_atom atom = {.parent = parent};
        XPI_TRY(take_atom(tile, next, parent_end, &atom, err));
        XPI_TRY(classify(tile, &atom, seen, err));
        XPI_TRY(XPI_PUSH(tile->context, tile->atoms, atom, err));
        next = atom.data + atom.size;
        if (atom.nests) {
            parent = atom.id;
            parent_end = next;
            next = atom.data;
        }
    }
    for (size_t rule = 0; rule < XPI_COUNT_OF(rules); rule++) {
        xpi_dsf_atom missing = {.id = rules[rule].id};
        name_atom(&missing);
        if (rules[rule].required && !seen[rule])
            return xpi_dsf_fail(tile, err, &missing, end, "missing-atom", "the tile has no %s atom",
                                missing.name);
    }
    return XPSC_OK;
}

const xpi_dsf_atom *xpi_dsf_find_atom(const xpi_dsf_tile *tile, uint32_t parent, uint32_t id,
                                      const xpi_dsf_atom *after)
{
    for (size_t index = after ? (size_t)(after - tile->atoms.items) + 1 : 0;
         index < tile->atoms.count; index++) {
        const xpi_dsf_atom *atom = &tile->atoms.items[index];
        if (atom->id == id && atom->parent == parent)
            return atom;
    }
    return NULL;
}

static xpsc_status split_strings(const xpi_dsf_tile *tile, const xpi_dsf_atom *atom,
                                 xpi_dsf_strings *strings, xpsc_error *err)
{
    const char *next = (const char *)atom->data, *end = next + atom->size;
    while (next < end) {
        const char *stop = memchr(next, '\0', (size_t)(end - next));
        if (!stop)
            return xpi_dsf_fail(tile, err, atom, next, "bad-string",
                                "the last string of the table has no end");
        xpsc_text string = {next, (size_t)(stop - next)};
        XPI_TRY(XPI_PUSH(tile->context, *strings, string, err));
        next = stop + 1;
    }
    if (atom->id == XPI_DSF_PROP && strings->count % 2 != 0) {
        xpsc_text last = strings->items[strings->count - 1];
        return xpi_dsf_fail(tile, err, atom, last.data, "bad-property",
                            "the property \"%.*s\" has no value", XPI_QUOTE(last));
    }
    return XPSC_OK;
}

static xpsc_status index_strings(xpi_dsf_tile *tile, xpsc_error *err)
{
    const xpi_dsf_atom *atom = xpi_dsf_find_atom(tile, XPI_DSF_HEAD, XPI_DSF_PROP, NULL);
    if (atom)
        XPI_TRY(split_strings(tile, atom, &tile->properties, err));
    for (int table = 0; table < XPSC_DSF_TABLES; table++) {
        atom = xpi_dsf_find_atom(tile, XPI_DSF_DEFN, xpi_dsf_table_id((xpsc_dsf_table)table), NULL);
        if (atom)
            XPI_TRY(split_strings(tile, atom, &tile->tables[table], err));
    }
    return XPSC_OK;
}

/* What the properties say about the items. */
static xpsc_status index_properties(xpi_dsf_tile *tile, xpsc_error *err)
{
    const xpi_dsf_strings *properties = &tile->properties;

    for (size_t i = 0; i < properties->count; i += 2)
        if (xpi_dsf_key_of(properties->items[i]) == XPI_DSF_AIRPORT_FILTER)
            XPI_TRY(XPI_PUSH(tile->context, tile->airports, properties->items[i + 1], err));
    for (xpsc_dsf_table table = XPSC_DSF_OBJECTS; table <= XPSC_DSF_POLYGONS; table++)
        XPI_TRY(xpi_dsf_find_levels(tile->context, properties->items, properties->count, table,
                                    tile->tables[table].items, tile->tables[table].count,
                                    &tile->levels[table], err));
    return XPSC_OK;
}

static xpsc_status add_raster(xpi_dsf_tile *tile, const xpi_dsf_atom *info,
                              const xpi_dsf_atom *samples, xpsc_error *err)
{
    const uint8_t *data = info->data;
    if (info->size < XPI_DSF_RASTER_HEADER_SIZE)
        return xpi_dsf_fail(tile, err, info, data, "bad-raster",
                            "a raster's header has %" PRIu32 " bytes, not 20", info->size);
    xpsc_dsf_raster header = {.version = data[0],
                              .sample_size = data[1],
                              .flags = (uint16_t)xpi_load16(data + 2),
                              .width = xpi_load32(data + 4),
                              .height = xpi_load32(data + 8),
                              .scale = xpi_load_float(data + 12),
                              .offset = xpi_load_float(data + 16)};
    uint64_t count = (uint64_t)header.width * header.height;
    if (header.sample_size != 1 && header.sample_size != 2 && header.sample_size != 4)
        return xpi_dsf_fail(tile, err, info, data + 1, "bad-raster",
                            "a raster's samples have %u bytes, not 1, 2 or 4", data[1]);
    if (count > UINT32_MAX || count * header.sample_size != samples->size)
        return xpi_dsf_fail(tile, err, samples, samples->data, "bad-raster",
                            "%" PRIu32 " bytes are not %" PRIu32 " by %" PRIu32 " samples of %u",
                            samples->size, header.width, header.height, data[1]);
    xpi_dsf_stored_raster raster = {header, info, samples};
    return XPI_PUSH(tile->context, tile->rasters, raster, err);
}

static xpsc_status index_rasters(xpi_dsf_tile *tile, xpsc_error *err)
{
    const xpi_dsf_atom *info = NULL, *samples = NULL;
    for (;;) {
        info = xpi_dsf_find_atom(tile, XPI_DSF_DEMS, XPI_DSF_DEMI, info);
        samples = xpi_dsf_find_atom(tile, XPI_DSF_DEMS, XPI_DSF_DEMD, samples);
        if (!info && !samples)
            return XPSC_OK;
        const xpi_dsf_atom *atom = info ? info : samples;
        if (!info || !samples)
            return xpi_dsf_fail(tile, err, atom, xpi_dsf_atom_start(atom), "bad-raster",
                                "raster %zu has no %s", tile->rasters.count,
                                info ? "samples" : "header");
        XPI_TRY(add_raster(tile, info, samples, err));
    }
}

xpsc_status xpi_dsf_tile_index(xpi_dsf_tile *tile, xpsc_error *err)
{
    XPI_TRY(find_atoms(tile, err));
    tile->commands = xpi_dsf_find_atom(tile, 0, XPI_DSF_CMDS, NULL);
    XPI_TRY(index_strings(tile, err));
    XPI_TRY(index_properties(tile, err));
    XPI_TRY(xpi_dsf_index_pools(tile, err));
    return index_rasters(tile, err);
}

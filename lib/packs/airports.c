/*
 * The airports of each pack, and which of them win.
 *
 * A file's airports are first packed into facts, the form that the cache keeps, so that an answer
 * is made in one way whether or not the file was read in this run.
 */
#include "packs/installation.h"

#include "io/seek.h"
#include <xpsc/apt_listing.h>

/* Ranking all airports costs about as much as looking through them this many times. */
#define PLAIN_SEARCHES 16

/* The ID and the name follow, each with a NUL. */
typedef struct airport_facts {
    xpsc_point position;
    uint64_t offset, line;
    uint64_t id_size, name_size;
} airport_facts;

/* With an `id`, only that airport. */
static xpsc_status pack_listings(xpsc_installation *self, xpsc_apt_reader *reader, const char *id,
                                 xpi_bytes *facts, xpsc_error *err)
{
    if (id)
        XPI_TRY(xpsc_apt_find_airport(reader, id, err));
    do {
        const xpsc_apt_listing *listing;
        XPI_TRY(xpsc_apt_next_airport(reader, &listing, err));
        airport_facts head = {listing->position, listing->offset, listing->line, listing->id.size,
                              listing->name.size};
        const xpsc_text parts[] = {
            {(const char *)&head, sizeof head}, listing->id, {"", 1}, listing->name, {"", 1}};
        for (size_t i = 0; i < XPI_COUNT_OF(parts) && listing->id.size; i++)
            XPI_TRY(xpi_bytes_append(self->context, facts, parts[i].data, parts[i].size, err));
    } while (!id);
    return XPSC_END;
}

static xpsc_status scan_source(xpsc_installation *self, xpsc_source *source, const char *id,
                               xpsc_text *facts, xpsc_error *err)
{
    xpsc_apt_reader *reader;
    xpi_bytes bytes = {0};
    XPI_TRY(xpsc_apt_reader_new(source, NULL, &reader, err));
    xpsc_status status = pack_listings(self, reader, id, &bytes, err);
    *facts = (xpsc_text){bytes.items, bytes.count};
    if (status == XPSC_END)
        status = xpi_arena_keep(self->context, &self->files.arena, facts, err);
    xpi_free(self->context, bytes.items);
    xpsc_apt_reader_free(reader);
    return status;
}

static xpsc_status scan(xpsc_installation *self, xpi_pack *pack, xpsc_text *facts, xpsc_error *err)
{
    xpsc_source *source;
    bool lone = pack == &self->lone_file;
    XPI_TRY(self->is_piped ? xpsc_source_from_stream(&self->reading, "<stdin>", stdin, &source, err)
            : lone         ? xpsc_source_open(&self->reading, pack->apt->path, &source, err)
                           : xpi_pack_open(self, pack->apt, &source, err));
    xpsc_status status = lone ? XPSC_OK : xpi_require_loadable(source, XPSC_FORMAT_APT, err);
    if (status == XPSC_OK)
        status = scan_source(self, source, NULL, facts, err);
    xpsc_source_free(source);
    return status;
}

/* Take one of a pack's airports off the front of `*facts`, if a whole one is there. */
XPI_INLINE bool take_airport(const xpi_pack *pack, xpsc_text *facts, xpsc_pack_airport *airport)
{
    airport_facts head;
    if (facts->size < sizeof head)
        return false;
    memcpy(&head, facts->data, sizeof head);
    size_t left = facts->size - sizeof head;
    if (head.id_size >= left || head.name_size >= left - head.id_size - 1)
        return false;
    *airport = (xpsc_pack_airport){.size = sizeof *airport,
                                   .id = {facts->data + sizeof head, (size_t)head.id_size},
                                   .position = head.position,
                                   .pack = pack->folder ? &pack->view : NULL,
                                   .path = pack->apt->path,
                                   .offset = head.offset,
                                   .line = head.line};
    airport->name = (xpsc_text){xpi_end_of(airport->id) + 1, (size_t)head.name_size};
    *facts = xpi_text_between(xpi_end_of(airport->name) + 1, xpi_end_of(*facts));
    return !airport->id.data[airport->id.size] && !airport->name.data[airport->name.size];
}

static xpsc_status learn_facts(xpsc_installation *self, xpi_pack *pack, xpsc_error *err)
{
    xpsc_text facts;
    bool stamped = !self->is_piped && xpi_stamp_of(pack->apt, &pack->apt_stamp);
    if (!stamped)
        pack->apt_stamp = (xpi_stamp){0};
    if (!stamped || !xpi_cache_get(&self->cache, pack->apt, &pack->apt_stamp, &facts)) {
        XPI_TRY(scan(self, pack, &facts, err));
        if (stamped)
            xpi_cache_put(&self->cache, pack->apt, &pack->apt_stamp, facts);
    }
    pack->airport_facts = facts;
    for (xpsc_pack_airport airport; take_airport(pack, &facts, &airport);)
        pack->airport_count++;
    return XPSC_OK;
}

xpsc_status xpi_pack_read_airports(xpsc_installation *self, xpi_pack *pack, xpsc_error *err)
{
    xpsc_error failure;
    XPI_TRY(xpi_pack_survey(self, pack, err));
    if (pack->has_airports || !pack->apt)
        return XPSC_OK;
    pack->has_airports = true;
    /* With a single file, there is no rest to be answered. */
    if (pack == &self->lone_file)
        return learn_facts(self, pack, err);
    return xpi_pack_excuse(self, pack, learn_facts(self, pack, &failure), &failure, err);
}

/* List the packs that supply airports, and read theirs. */
static xpsc_status read_suppliers(xpsc_installation *self, xpsc_error *err)
{
    xpi_pack *lone = &self->lone_file;
    xpi_pack *const *packs = lone->apt ? &lone : self->packs.items;
    size_t count = lone->apt ? 1 : self->packs.count;
    if (self->airports_read)
        return XPSC_OK;
    self->airports_read = true;
    for (size_t i = 0; i < count; i++) {
        if (!packs[i]->view.enabled)
            continue;
        XPI_TRY(xpi_installation_progress(self, packs[i], count, err));
        XPI_TRY(xpi_pack_read_airports(self, packs[i], err));
        if (packs[i]->airport_count)
            XPI_TRY(XPI_PUSH(self->context, self->suppliers, packs[i], err));
    }
    /* Now, since a plugin may never get to free the installation. */
    xpi_cache_save(&self->cache);
    return XPSC_OK;
}

static xpi_pack_airport **slot_of(const xpsc_installation *self, xpsc_text id, uint32_t hash)
{
    xpi_hash_probe probe = xpi_hash_find(&self->airport_ids, hash);
    for (uint32_t number; xpi_hash_next(&self->airport_ids, &probe, &number);)
        if (xpi_text_equal_folded(self->airports.items[number]->view.id, id))
            return &self->airports.items[number];
    return NULL;
}

const xpi_pack_airport *xpi_winning_airport(const xpsc_installation *self, xpsc_text id)
{
    xpi_pack_airport **slot = slot_of(self, id, xpi_hash_folded(id));
    return slot ? *slot : NULL;
}

/* Put a pack's airports above all that came before. Within one file, the first of an ID counts. */
static xpsc_status lay_on_top(xpsc_installation *self, xpi_pack *pack, xpsc_error *err)
{
    xpsc_text facts = pack->airport_facts;
    pack->airports = xpi_installation_alloc(self, pack->airport_count, sizeof *pack->airports);
    if (!pack->airports)
        return xpi_fail_memory(err);
    for (size_t i = 0; i < pack->airport_count; i++) {
        xpi_pack_airport *airport = &pack->airports[i];
        take_airport(pack, &facts, &airport->view);
        uint32_t hash = xpi_hash_folded(airport->view.id);
        xpi_pack_airport **slot = slot_of(self, airport->view.id, hash);
        if (!slot) {
            XPI_TRY(
                xpi_hash_add(self->context, &self->airport_ids, hash, self->airports.count, err));
            XPI_TRY(XPI_PUSH(self->context, self->airports, airport, err));
            airport->wins = true;
        } else if ((*slot)->view.pack != airport->view.pack) {
            airport->view.hides = &(*slot)->view;
            airport->wins = true;
            (*slot)->wins = false;
            *slot = airport;
        }
    }
    return XPSC_OK;
}

xpsc_status xpi_rank_airports(xpsc_installation *self, xpsc_error *err)
{
    if (self->airports_ranked)
        return XPSC_OK;
    self->airports_ranked = true;
    XPI_TRY(read_suppliers(self, err));
    xpi_pack *const *packs = self->suppliers.items;
    for (size_t i = self->suppliers.count; i-- > 0;)
        XPI_TRY(lay_on_top(self, packs[i], err));
    XPI_TRY(XPI_RESERVE(self->context, self->winners, self->airports.count, err));
    for (size_t i = 0; i < self->suppliers.count; i++)
        for (size_t j = 0; j < packs[i]->airport_count; j++)
            if (packs[i]->airports[j].wins)
                self->winners.items[self->winners.count++] = &packs[i]->airports[j].view;
    return XPSC_OK;
}

xpsc_status xpsc_installation_airports(xpsc_installation *installation,
                                       const xpsc_pack_airport *const **airports, size_t *count,
                                       xpsc_error *err)
{
    XPI_NEED(installation && airports && count, err);
    *airports = NULL;
    *count = 0;
    XPI_TRY(xpi_rethrow(&installation->failure, err));
    XPI_TRY(xpi_installation_outcome(installation,
                                     xpi_rank_airports(installation, &installation->failure), err));
    *airports = installation->winners.items;
    *count = installation->winners.count;
    return XPSC_OK;
}

/* If the facts have this ID, put its airport above `*top`. */
static xpsc_status search_facts(xpsc_installation *self, const xpi_pack *pack, xpsc_text facts,
                                xpsc_text id, const xpsc_pack_airport **top, xpsc_error *err)
{
    for (xpsc_pack_airport airport; take_airport(pack, &facts, &airport);) {
        if (airport.id.size != id.size || !xpi_text_equal_folded(airport.id, id))
            continue;
        xpsc_pack_airport *kept = xpi_installation_alloc(self, 1, sizeof *kept);
        if (!kept)
            return xpi_fail_memory(err);
        *kept = airport;
        kept->hides = *top;
        *top = kept;
        break;
    }
    return XPSC_OK;
}

/* A single file that has an index of its own need not be read whole. */
static xpsc_status search_own_index(xpsc_installation *self, const char *id, bool *has_index,
                                    const xpsc_pack_airport **found, xpsc_error *err)
{
    xpsc_source *source;
    const xpi_landmark *marks;
    size_t count = 0;
    xpsc_text facts = {0};
    XPI_TRY(xpi_pack_open(self, self->lone_file.apt, &source, err));
    xpsc_status status = xpi_source_landmarks(source, &marks, &count, err);
    *has_index = count > 0;
    if (status == XPSC_OK && *has_index)
        status = scan_source(self, source, id, &facts, err);
    xpsc_source_free(source);
    return status == XPSC_OK
               ? search_facts(self, &self->lone_file, facts, xpsc_text_of(id), found, err)
           : status == XPSC_E_NOT_FOUND ? XPSC_OK
                                        : status;
}

static xpsc_status search(xpsc_installation *self, const char *id, const xpsc_pack_airport **found,
                          xpsc_error *err)
{
    bool has_index = false;
    if (self->airports_ranked || ++self->searches > PLAIN_SEARCHES) {
        XPI_TRY(xpi_rank_airports(self, err));
        const xpi_pack_airport *winner = xpi_winning_airport(self, xpsc_text_of(id));
        *found = winner ? &winner->view : NULL;
        return XPSC_OK;
    }
    if (!self->airports_read && xpi_file_is(self->lone_file.apt, XPI_PATH_FILE))
        XPI_TRY(search_own_index(self, id, &has_index, found, err));
    if (has_index)
        return XPSC_OK;
    XPI_TRY(read_suppliers(self, err));
    for (size_t i = self->suppliers.count; i-- > 0;) {
        const xpi_pack *pack = self->suppliers.items[i];
        XPI_TRY(search_facts(self, pack, pack->airport_facts, xpsc_text_of(id), found, err));
    }
    return XPSC_OK;
}

xpsc_status xpsc_installation_find_airport(xpsc_installation *installation, const char *id,
                                           const xpsc_pack_airport **airport, xpsc_error *err)
{
    const xpsc_pack_airport *found = NULL;
    XPI_NEED(airport, err);
    *airport = NULL;
    XPI_NEED(installation && id, err);
    XPI_TRY(xpi_rethrow(&installation->failure, err));
    XPI_TRY(xpi_installation_outcome(
        installation, search(installation, id, &found, &installation->failure), err));
    if (!found)
        return xpi_fail(err, XPSC_E_NOT_FOUND, xpi_in_file(installation->root.folder->path),
                        "no-such-airport",
                        "give the ID on the airport's first row, which need not be its ICAO code",
                        "there is no airport %.48s", id);
    *airport = found;
    return XPSC_OK;
}

/* If the file may have changed since it was listed, the airport is looked for from the start. */
static xpsc_status go_to(const xpi_pack *pack, const xpsc_pack_airport *listed,
                         xpsc_apt_reader *reader, xpsc_error *err)
{
    xpi_stamp stamp;
    if (xpi_stamp_of(pack->apt, &stamp) && memcmp(&stamp, &pack->apt_stamp, sizeof stamp) == 0)
        return xpsc_apt_seek(reader, listed->offset, listed->line, err);
    return xpsc_apt_find_airport(reader, listed->id.data, err);
}

xpsc_status xpsc_installation_read_airport(xpsc_installation *installation,
                                           const xpsc_pack_airport *listed, xpsc_airport **airport,
                                           xpsc_error *err)
{
    XPI_NEED(airport, err);
    *airport = NULL;
    XPI_NEED(installation && listed, err);
    const xpi_pack *pack = listed->pack ? xpi_pack_of(listed->pack) : &installation->lone_file;
    if (!pack->apt || listed->path != pack->apt->path)
        return xpi_fail_argument(err, "the airport is not one that this installation gave");
    xpsc_source *source;
    xpsc_apt_reader *reader = NULL;
    XPI_TRY(xpi_volume_read(pack->apt->volume, installation->context, listed->path, &source, err));
    xpsc_status status = xpsc_apt_reader_new(source, NULL, &reader, err);
    if (status == XPSC_OK)
        status = go_to(pack, listed, reader, err);
    if (status == XPSC_OK)
        status = xpsc_airport_read(reader, airport, err);
    xpsc_apt_reader_free(reader);
    xpsc_source_free(source);
    return status;
}

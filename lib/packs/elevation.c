/* The height of the ground, from whichever base mesh loads. One tile is held at a time. */
#include "packs/installation.h"
#include <math.h>
#include <xpsc/terrain.h>

enum {
    COLUMNS = 360,
    SQUARES = 180 * COLUMNS
};

typedef struct asker {
    xpsc_installation *installation;
    const xpsc_dsf_read_options *options;
    const xpsc_point *positions;
    double *metres;
    size_t count;
    /* For each square its last position, and for each position the one before; plus 1, or 0. */
    size_t *latest, *earlier;
    xpsc_point *gathered; /* Of one square. */
    double *answers;
} asker;

static xpsc_status ask_mesh(asker *self, const xpsc_pack_tile *mesh, size_t last, xpsc_error *err)
{
    xpsc_source *source = NULL;
    xpsc_terrain *terrain = NULL;
    size_t count = 0;

    for (size_t i = last; i; i = self->earlier[i - 1]) {
        xpsc_point position = self->positions[i - 1];
        position.x -= 360 * round((position.x - mesh->west) / 360);
        self->gathered[count++] = position;
    }
    xpsc_status status = xpsc_installation_open_file(self->installation, mesh->path, &source, err);
    if (status == XPSC_OK)
        status = xpsc_terrain_load(source, self->options, &terrain, err);
    if (status == XPSC_OK)
        status = xpsc_terrain_elevations(terrain, self->gathered, count, self->answers, err);
    count = 0;
    for (size_t i = last; status == XPSC_OK && i; i = self->earlier[i - 1])
        self->metres[i - 1] = self->answers[count++];
    xpsc_terrain_free(terrain);
    xpsc_source_free(source);
    return status;
}

/* Ask for each position that has no answer yet, and lies on the east or north edge if so told. */
static xpsc_status ask_squares(asker *self, bool east, bool north, xpsc_error *err)
{
    memset(self->latest, 0, SQUARES * sizeof *self->latest);
    for (size_t i = 0; i < self->count; i++) {
        xpsc_point at = self->positions[i];
        double west = floor(at.x) - east, south = floor(at.y) - north;
        if (!isnan(self->metres[i]) || !(fabs(at.x) <= 360 && south >= -90 && south < 90) ||
            at.x > west + 1 || at.y > south + 1)
            continue;
        size_t square = (size_t)(south + 90) * COLUMNS + (size_t)(west + 180 + COLUMNS) % COLUMNS;
        self->earlier[i] = self->latest[square];
        self->latest[square] = i + 1;
    }
    for (int32_t square = 0; square < SQUARES; square++) {
        const xpsc_pack_tile *const *layers;
        xpsc_error failure;
        size_t count;
        if (!self->latest[square])
            continue;
        XPI_TRY(xpsc_installation_tile(self->installation, square % COLUMNS - 180,
                                       square / COLUMNS - 90, &layers, &count, err));
        if (count == 0 || layers[count - 1]->overlay)
            continue;
        xpsc_status status = ask_mesh(self, layers[count - 1], self->latest[square], &failure);
        if (status == XPSC_E_ARGUMENT)
            return xpi_rethrow(&failure, err);
        XPI_TRY(xpi_pack_excuse(self->installation, xpi_pack_of(layers[count - 1]->pack), status,
                                &failure, err));
    }
    return XPSC_OK;
}

xpsc_status xpsc_installation_elevations(xpsc_installation *installation,
                                         const xpsc_point *positions, size_t count,
                                         const xpsc_dsf_read_options *options, double *metres,
                                         xpsc_error *err)
{
    XPI_NEED(installation && (count == 0 || (positions && metres)), err);
    XPI_TRY(xpi_rethrow(&installation->failure, err));
    const xpsc_context *context = installation->context;
    asker self = {.installation = installation,
                  .options = options,
                  .positions = positions,
                  .metres = metres,
                  .count = count,
                  .latest = xpi_alloc(context, SQUARES, sizeof *self.latest),
                  .earlier = xpi_alloc(context, count, sizeof *self.earlier),
                  .gathered = xpi_alloc(context, count, sizeof *self.gathered),
                  .answers = xpi_alloc(context, count, sizeof *self.answers)};
    xpsc_status status = self.latest && self.earlier && self.gathered && self.answers
                             ? XPSC_OK
                             : xpi_fail_memory(err);

    for (size_t i = 0; i < count; i++)
        metres[i] = NAN;
    /* A position on an edge or a corner belongs to up to four squares. */
    for (int edges = 0; status == XPSC_OK && edges < 4; edges++)
        status = ask_squares(&self, edges & 1, edges & 2, err);
    xpi_free(context, self.latest);
    xpi_free(context, self.earlier);
    xpi_free(context, self.gathered);
    xpi_free(context, self.answers);
    return status;
}

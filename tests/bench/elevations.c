/* Load a tile, and ask for the elevation at random positions. Usage: elevations TILE COUNT */
#include <math.h>
#include <stdlib.h>
#include <xpsc/terrain.h>

static double fraction(uint64_t *state)
{
    *state = *state * UINT64_C(6364136223846793005) + 1;
    return (double)(*state >> 11) * 0x1p-53;
}

int main(int argc, char **argv)
{
    size_t count = argc == 3 ? strtoul(argv[2], NULL, 10) : 1, found = 0;
    xpsc_point *positions = calloc(count, sizeof *positions);
    double *metres = calloc(count, sizeof *metres);
    xpsc_source *source = NULL;
    xpsc_terrain *terrain = NULL;
    uint64_t state = 1;

    for (size_t i = 0; positions && i < count; i++) {
        positions[i].x = 12 + fraction(&state);
        positions[i].y = 47 + fraction(&state);
    }
    if (argc == 3 && metres && xpsc_source_open(NULL, argv[1], &source, NULL) == XPSC_OK &&
        xpsc_terrain_load(source, NULL, &terrain, NULL) == XPSC_OK &&
        xpsc_terrain_elevations(terrain, positions, count, metres, NULL) == XPSC_OK)
        for (size_t i = 0; i < count; i++)
            found += !isnan(metres[i]);
    xpsc_terrain_free(terrain);
    xpsc_source_free(source);
    free(positions);
    free(metres);
    return found != count;
}

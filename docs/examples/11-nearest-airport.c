/*
 * Print the runways and stands of the airport nearest to a position, as a plugin would: from the
 * pack that wins it, and without reading any other airport's rows.
 */
#include <stdlib.h>
#include <xpsc/packs.h>

static void print_airport(const xpsc_airport *airport)
{
    for (size_t i = 0; i < airport->runway_count; i++) {
        const xpsc_airport_runway *runway = &airport->runways[i];
        printf("runway %s/%s, %.0f m\n", runway->ends[0].id.data, runway->ends[1].id.data,
               runway->length);
    }
    for (size_t i = 0; i < airport->stand_count; i++) {
        const xpsc_airport_stand *stand = &airport->stands[i];
        printf("stand %s at %.5f,%.5f\n", stand->name.data, stand->at.x, stand->at.y);
    }
}

int main(int argc, char **argv)
{
    if (argc < 4) {
        fputs("usage: nearest-airport X-PLANE LON LAT [CACHE]\n", stderr);
        return 2;
    }
    /* A plugin would keep the index in a folder of its own, or in xpsc_cache_folder(). */
    xpsc_installation_options options = {.size = sizeof options, .cache = argv[4]};
    xpsc_point position = {strtod(argv[2], NULL), strtod(argv[3], NULL)};
    xpsc_installation *installation;
    const xpsc_pack_airport *nearest;
    xpsc_airport *airport = NULL;
    double metres;
    size_t count = 0;
    xpsc_error err;

    xpsc_status status = xpsc_installation_open(NULL, argv[1], &options, &installation, &err);
    if (status == XPSC_OK)
        status =
            xpsc_installation_nearest(installation, position, 1, &nearest, &metres, &count, &err);
    if (count)
        status = xpsc_installation_read_airport(installation, nearest, &airport, &err);
    if (airport) {
        printf("%s, %.1f km away, from %s\n", airport->id.data, metres / 1000,
               nearest->pack ? nearest->pack->name : nearest->path);
        print_airport(airport);
    }
    if (status != XPSC_OK)
        fprintf(stderr, "%s: %s\n", err.file, err.message);
    xpsc_airport_free(airport);
    xpsc_installation_free(installation);
    return status != XPSC_OK;
}

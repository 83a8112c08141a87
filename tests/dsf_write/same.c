/* same-tiles A B: succeeds if two tiles have the same items in order, with identical values. */
#include "dsf/migrate.h"

int main(int argc, char **argv)
{
    xpsc_source *first = NULL, *second = NULL;
    xpsc_error err;

    if (argc != 3)
        return 2;
    bool same = xpsc_source_open(NULL, argv[1], &first, &err) == XPSC_OK &&
                xpsc_source_open(NULL, argv[2], &second, &err) == XPSC_OK &&
                xpi_dsf_verify(first, second, NULL, &err) == XPSC_OK;
    if (!same)
        fprintf(stderr, "%s: %s\n", err.file, err.message);
    xpsc_source_free(first);
    xpsc_source_free(second);
    return !same;
}

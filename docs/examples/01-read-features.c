/* List the pavements, lines and boundaries of an apt.dat, in either encoding, plain or gzip. */
#include <xpsc/xpsc.h>

int main(int argc, char **argv)
{
    xpsc_source *source = NULL;
    xpsc_apt_reader *reader = NULL;
    const xpsc_apt_feature *feature;
    xpsc_error err;

    xpsc_status status = xpsc_source_open(NULL, argc > 1 ? argv[1] : "apt.dat", &source, &err);
    if (status == XPSC_OK)
        status = xpsc_apt_reader_new(source, NULL, &reader, &err);
    while (status == XPSC_OK &&
           (status = xpsc_apt_next_feature(reader, &feature, NULL, &err)) == XPSC_OK) {
        for (size_t i = 0; i < feature->path_count; i++) {
            printf("row %d: ", feature->header.code);
            for (size_t j = 0; j < feature->paths[i].count; j++)
                putchar(feature->paths[i].points[j].role == XPSC_VERTEX ? 'V' : 'C');
            putchar('\n');
        }
    }
    if (status != XPSC_END)
        fprintf(stderr, "%s:%llu: %s\n", err.file, (unsigned long long)err.line, err.message);
    xpsc_apt_reader_free(reader);
    xpsc_source_free(source);
    return status != XPSC_END;
}

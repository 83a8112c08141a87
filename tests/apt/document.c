/* Editing one airport: only the changed lines differ. */
#include "texts.h"

#include <math.h>

#define BEFORE "I\r\n1100 x\r\n1 0 0 0 AAAA Other\r\n120\r\n111 broken\r\n"
#define AIRPORT "1   12 0 0 BBBB  Mine\r\n"
#define SOCK "19   51.50000000 -000.10000000 1 Sock \r\n"
#define START "120 Line\r\n111  51.00000000 -000.30000000   3 \r\n# remark\r\n"
#define SPLIT                                                                                      \
    "112  51.10000000 -000.20000000  51.10000000 -000.10000000 \r\n"                               \
    "111  51.10000000 -000.20000000 \r\n"                                                          \
    "112  51.10000000 -000.20000000  51.10000000 -000.10000000   3 \r\n"
#define MIDDLE "111  51.20000000 -000.10000000   3 \r\n"
#define END "115  51.30000000 -000.10000000 \r\n"
#define AFTER "1 0 0 0 CCCC Other\r\n99"

static xpsc_source *source;
static xpsc_apt_document *document;

static void load(const char *text, const char *id)
{
    source = source_of(NULL, text);
    ASSERT_OK(xpsc_apt_document_load(source, id, &document, &test_error));
}

static void load_example(void)
{
    load(BEFORE AIRPORT SOCK START SPLIT MIDDLE END AFTER, "BBBB");
    ck_assert_uint_eq(xpsc_apt_document_count(document), 3);
}

static void unload(void)
{
    xpsc_apt_document_free(document);
    xpsc_source_free(source);
}

START_TEST(rows_are_changed_inserted_and_removed)
{
    load_example();
    expect_text(saved_text(document), BEFORE AIRPORT SOCK START SPLIT MIDDLE END AFTER);

    xpsc_apt_row row = *xpsc_apt_document_row(document, 0);
    row.as.airport.elevation_ft = 345;
    ASSERT_OK(xpsc_apt_document_set_row(document, 0, &row, &test_error));
    ASSERT_FAILS(xpsc_apt_document_insert_row(document, 1, &row, &test_error), XPSC_E_ARGUMENT,
                 NULL);
    ASSERT_FAILS(xpsc_apt_document_remove(document, 0, &test_error), XPSC_E_ARGUMENT, NULL);
    ASSERT_FAILS(xpsc_apt_document_remove(document, 3, &test_error), XPSC_E_ARGUMENT, NULL);

    row = *xpsc_apt_document_row(document, 1);
    row.as.windsock.at = xpsc_apt_at(51.5, 0.25);
    ASSERT_OK(xpsc_apt_document_set_row(document, 1, &row, &test_error));
    row = *xpsc_apt_document_row(document, 2);
    row.as.named.name = xpsc_text_of("Renamed");
    ASSERT_OK(xpsc_apt_document_set_row(document, 2, &row, &test_error));
    row = (xpsc_apt_row){.code = 54, .as.frequency = {11930, xpsc_text_of("TWR")}};
    ASSERT_OK(xpsc_apt_document_insert_row(document, 3, &row, &test_error));
    char *text = saved_text(document);
    REQUIRE(strstr(text, "120 Renamed\r\n111  51.0") &&
            strstr(text, SPLIT MIDDLE END "54 11930 TWR\r\n" AFTER));
    free(text);

    ASSERT_OK(xpsc_apt_document_remove(document, 2, &test_error));
    expect_text(saved_text(document),
                BEFORE "1   345 0 0 BBBB  Mine\r\n19   51.50000000  000.25000000 1 Sock \r\n"
                       "# remark\r\n54 11930 TWR\r\n" AFTER);
    unload();
}
END_TEST

START_TEST(moving_a_vertex_changes_its_row_alone)
{
    xpsc_path_point points[16];
    load_example();
    xpsc_apt_feature feature = *xpsc_apt_document_feature(document, 2);
    xpsc_path paths[] = {{points, 1, false}, feature.paths[0]};
    memcpy(points, paths[1].points, paths[1].count * sizeof *points);
    points[paths[1].count - 1].x = 0.05;
    paths[1].points = points;
    feature.paths = &paths[1];
    ASSERT_OK(xpsc_apt_document_set_feature(document, 2, &feature, &test_error));
    expect_text(saved_text(document),
                BEFORE AIRPORT SOCK START SPLIT MIDDLE "115  51.30000000  000.05000000 \r\n" AFTER);

    /* A path that is added before it leaves it alone. */
    points[paths[1].count - 1].x = -0.1;
    feature.paths = paths;
    feature.path_count = 2;
    ASSERT_OK(xpsc_apt_document_set_feature(document, 2, &feature, &test_error));
    char *text = saved_text(document);
    REQUIRE(strstr(text, "120 Line\r\n115  51.00000000 -000.30000000\r\n111  51.0") &&
            strstr(text, SPLIT MIDDLE END));
    free(text);
    unload();
}
END_TEST

static void expect_same_paths(const xpsc_apt_feature *a, const xpsc_apt_feature *b)
{
    REQUIRE(a->path_count == b->path_count);
    for (size_t i = 0; i < a->path_count; i++) {
        REQUIRE(a->paths[i].count == b->paths[i].count && a->paths[i].closed == b->paths[i].closed);
        for (size_t j = 0; j < a->paths[i].count; j++) {
            const xpsc_path_point *p = &a->paths[i].points[j], *q = &b->paths[i].points[j];
            REQUIRE(p->role == q->role && fabs(p->x - q->x) < 1e-10 && fabs(p->y - q->y) < 1e-10);
            REQUIRE(a->styles[p->tag].count == b->styles[q->tag].count);
        }
    }
}

START_TEST(random_edits_read_back)
{
    for (uint64_t seed = 0; seed < 600; seed++) {
        test_random random = {seed};
        char *legacy = random_file(&random);
        char *text = migrated(NULL, legacy, (xpsc_encoding)(seed % 2), false, NULL);
        xpsc_path_point points[64];
        xpsc_path paths[2];
        load(text, NULL);

        xpsc_apt_feature feature = *xpsc_apt_document_feature(document, 1);
        memcpy(paths, feature.paths, feature.path_count * sizeof *paths);
        paths[0].points = memcpy(points, paths[0].points, paths[0].count * sizeof *points);
        points[random_below(&random, paths[0].count)].y += 0.01;
        feature.paths = paths;
        ASSERT_OK(xpsc_apt_document_set_feature(document, 1, &feature, &test_error));
        ASSERT_OK(xpsc_apt_document_insert_feature(
            document, 1, xpsc_apt_document_feature(document, 1), &test_error));

        char *edited = saved_text(document);
        xpsc_source *result = source_of(NULL, edited);
        xpsc_apt_document *again;
        ASSERT_OK(xpsc_apt_document_load(result, "TEST", &again, &test_error));
        expect_same_paths(&feature, xpsc_apt_document_feature(again, 1));
        expect_same_paths(&feature, xpsc_apt_document_feature(again, 2));
        xpsc_apt_document_free(again);
        xpsc_source_free(result);
        unload();
        free(edited);
        free(text);
        free(legacy);
    }
}
END_TEST

TCase *document_case(void)
{
    TCase *tests = tcase_create("document");
    tcase_add_test(tests, rows_are_changed_inserted_and_removed);
    tcase_add_test(tests, moving_a_vertex_changes_its_row_alone);
    tcase_add_test(tests, random_edits_read_back);
    return tests;
}

/* The verification of a refitted file notices what has moved too far, or changed. */
#include "cases.h"

#include "edit/refit.h"
#include "support/scenes.h"

#define HEAD "I\n1200\n1 0 0 0 TEST Test\n"

/* 1e-6 degrees of latitude is 11 cm. */
static const struct {
    const char *refitted;
    double tolerance;
    xpsc_status status;
} results[] = {
    {HEAD "120 A\n111 10 20\n115 10 20.002\n", 0.12, XPSC_OK},
    {HEAD "120 A\n111 10 20\n115 10 20.002\n", 0.10, XPSC_E_VERIFY},
    {HEAD "120 A\n112 10 20 10.00001 20.001\n115 10 20.002\n", 0.12, XPSC_E_VERIFY},
    {HEAD "120 B\n111 10 20\n115 10 20.002\n", 0.12, XPSC_E_VERIFY},
    {HEAD "120 A\n111 10 20\n113 10 20.002\n", 0.12, XPSC_E_VERIFY},
    {HEAD "120 A\n111 10 20 4 102\n115 10 20.002\n", 0.12, XPSC_E_VERIFY},
    {HEAD, 0.12, XPSC_E_VERIFY},
};

START_TEST(differences_are_noticed)
{
    xpsc_source *original =
        source_of(NULL, HEAD "120 A\n111 10 20\n111 10.000001 20.001\n115 10 20.002\n");
    xpsc_source *refitted = source_of(NULL, results[_i].refitted);
    ASSERT_FAILS(xpi_refit_verify(original, refitted, results[_i].tolerance, NULL, &test_error),
                 results[_i].status, NULL);
    xpsc_source_free(original);
    xpsc_source_free(refitted);
}
END_TEST

#define BRIDGE(height)                                                                             \
    tile_scene(BOUNDS "NETWORK_DEF high.net / " ROAD(                                              \
        "1 20.1 10.1", "SHAPE_POINT 20.11 10.11 " height " / ", "2 20.12 10.1"))

START_TEST(heights_are_noticed)
{
    scene tiles[2] = {BRIDGE("10"), BRIDGE("12")};
    xpsc_source *original = scene_source(NULL, "a", tiles[0]),
                *refitted = scene_source(NULL, "b", tiles[1]);
    ASSERT_FAILS(xpi_refit_verify(original, refitted, _i ? 1.9 : 2.1, NULL, &test_error),
                 _i ? XPSC_E_VERIFY : XPSC_OK, NULL);
    xpsc_source_free(original);
    xpsc_source_free(refitted);
    free(tiles[0].bytes);
    free(tiles[1].bytes);
}
END_TEST

TCase *refit_case(void)
{
    TCase *tests = tcase_create("refit");
    tcase_add_loop_test(tests, differences_are_noticed, 0, COUNT_OF(results));
    tcase_add_loop_test(tests, heights_are_noticed, 0, 2);
    return tests;
}

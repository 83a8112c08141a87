/* Sorting an ini, and the installations that X-Plane has registered. */
#include "cases.h"

#include "support/installations.h"
#include <unistd.h>

enum {
    PACKS = 9 /* Pack n is of the kind n / 3: airports, overlays, meshes. */
};

static void count_move(void *user, const xpsc_pack_move *move)
{
    REQUIRE(move->from && move->reason[0]);
    ++*(size_t *)user;
}

static void write_ini(char *text, const unsigned *order)
{
    text += snprintf(text, 64, INI_HEADER);
    for (size_t i = 0; i < PACKS; i++)
        text += snprintf(text, 64, "SCENERY_PACK " CUSTOM "%u/\n", order[i]);
}

/* By trying every set of lines that could stay. */
static size_t fewest_moves(const unsigned *order)
{
    size_t fewest = PACKS;
    for (unsigned staying = 0; staying < 1u << PACKS; staying++) {
        size_t moves = 0;
        unsigned kind = 0;
        for (size_t i = 0; i < PACKS; i++) {
            bool stays = staying >> i & 1;
            moves += !stays ? 1 : order[i] / 3 < kind ? PACKS : 0;
            kind = stays ? order[i] / 3 : kind;
        }
        fewest = moves < fewest ? moves : fewest;
    }
    return fewest;
}

START_TEST(sorting_is_stable_and_moves_the_fewest_lines)
{
    test_random random = {13};
    unsigned order[PACKS], sorted[PACKS];
    char text[1024];
    for (unsigned n = 0; n < PACKS; n++) {
        order[n] = n;
        snprintf(text, sizeof text, CUSTOM "%u%s", n, n < 3 ? APT_DAT : "");
        if (n < 3)
            put_file(text, "I\n1200\n1 0 0 0 AAAA A\n99\n");
        else
            put_tile(text, n < 6, "");
    }
    for (int round = 0; round < 100; round++) {
        for (size_t i = 1; i < PACKS; i++) {
            size_t other = random_below(&random, i + 1);
            unsigned swapped = order[i];
            order[i] = order[other];
            order[other] = swapped;
        }
        write_ini(text, order);
        put_file(CUSTOM "scenery_packs.ini", text);

        xpsc_installation *installation;
        xpsc_sink *sink = memory_sink(NULL);
        size_t moves = 0, filled[3] = {0, 3, 6};
        ASSERT_OK(xpsc_installation_open(NULL, ".", NULL, &installation, &test_error));
        ASSERT_OK(
            xpsc_installation_write_sorted(installation, sink, count_move, &moves, &test_error));
        xpsc_installation_free(installation);
        for (size_t i = 0; i < PACKS; i++)
            sorted[filled[order[i] / 3]++] = order[i];
        write_ini(text, sorted);
        char *result = sink_result(sink, NULL);
        ck_assert_str_eq(result, text);
        ck_assert_uint_eq(moves, fewest_moves(order));
        free(result);
    }
}
END_TEST

static void take_folder(void *user, const char *path)
{
    size_t size = strlen(user);
    snprintf((char *)user + size, 64 - size, "%s;", path);
}

START_TEST(registered_installations_that_still_exist)
{
#ifdef __APPLE__
#define LISTS "Library/Preferences/"
#else
#define LISTS ".x-plane/"
#endif
    char home[4096], found[64] = "";
    REQUIRE(getcwd(home, sizeof home) && setenv("HOME", home, 1) == 0);
    ASSERT_OK(xpsc_registered_installations(NULL, take_folder, found, &test_error));
    put_file("XP 11/a", "");
    put_file("XP 12/a", "");
    put_file(LISTS "x-plane_install_11.txt", "XP 11/\r\n");
    put_file(LISTS "x-plane_install_12.txt", "Gone/\n\nXP 12/\nXP 12\n");
    ASSERT_OK(xpsc_registered_installations(NULL, take_folder, found, &test_error));
    ck_assert_str_eq(found, "XP 12;XP 11;");
}
END_TEST

TCase *order_case(void)
{
    TCase *tests = tcase_create("order");
    tcase_add_checked_fixture(tests, enter_scratch_root, leave_scratch_root);
    tcase_add_test(tests, sorting_is_stable_and_moves_the_fewest_lines);
    tcase_add_test(tests, registered_installations_that_still_exist);
    return tests;
}

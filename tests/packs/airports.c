/* The nearest airports, and reading one from its place. */
#include "cases.h"

#include "support/installations.h"
#include <math.h>
#include <time.h>

enum {
    AIRPORTS = 300,
    WANTED = 5
};

/* Two thirds of them crowd around the antimeridian or a pole. */
static xpsc_point random_position(test_random *random)
{
    xpsc_point position = {random_between(random, -180, 180), random_between(random, -90, 90)};
    uint64_t kind = random_below(random, 3);
    if (kind == 1)
        position = (xpsc_point){copysign(180, position.x) - position.x / 100, position.y / 50};
    if (kind == 2)
        position.y = copysign(90, position.y) - position.y / 100;
    return position;
}

START_TEST(no_airport_is_nearer_than_the_nearest)
{
    static char text[AIRPORTS * 96];
    test_random random = {5};
    int size = snprintf(text, sizeof text, "I\n1200\n");
    for (int i = 0; i < AIRPORTS; i++) {
        xpsc_point at = random_position(&random);
        size += snprintf(text + size, sizeof text - (size_t)size,
                         "17 0 0 0 X%d X\n102 H1 %s %s 0 9 9 1 0 0 0 0\n", i,
                         xpsc_digits_fixed(at.y, 6).text, xpsc_digits_fixed(at.x, 6).text);
    }
    put_file("apt.dat", text);

    xpsc_installation *installation;
    const xpsc_pack_airport *const *all, *nearest[WANTED];
    size_t total, count;
    ASSERT_OK(xpsc_installation_open(NULL, "apt.dat", NULL, &installation, &test_error));
    ASSERT_OK(xpsc_installation_airports(installation, &all, &total, &test_error));
    ck_assert_uint_eq(total, AIRPORTS);
    for (int round = 0; round < 100; round++) {
        xpsc_point from = random_position(&random);
        double metres[WANTED], distance;
        size_t nearer[WANTED] = {0};
        ASSERT_OK(xpsc_installation_nearest(installation, from, WANTED, nearest, metres, &count,
                                            &test_error));
        REQUIRE(count == WANTED);
        for (size_t i = 0; i < total; i++) {
            bool measured = xpsc_earth_distance(from, all[i]->position, &distance, NULL) == XPSC_OK;
            for (size_t rank = 0; rank < WANTED && measured; rank++) {
                nearer[rank] += distance < metres[rank];
                REQUIRE(all[i] != nearest[rank] || distance == metres[rank]);
            }
        }
        for (size_t rank = 0; rank < WANTED; rank++)
            REQUIRE(nearer[rank] == rank);
    }
    ASSERT_FAILS(xpsc_installation_nearest(installation, (xpsc_point){0, 91}, WANTED, nearest, NULL,
                                           &count, &test_error),
                 XPSC_E_ARGUMENT, NULL);
    xpsc_installation_free(installation);
}
END_TEST

#define FIRST "1 0 0 0 AAAA First\n1300 10 20 0 gate jets A1\n"
#define SECOND "1 0 0 0 BBBB Second\n1300 11 21 0 gate jets B1\n1300 11 21 0 gate jets B2\n"

static void expect_second(xpsc_installation *installation, const xpsc_pack_airport *listed)
{
    xpsc_airport *airport;
    ASSERT_OK(xpsc_installation_read_airport(installation, listed, &airport, &test_error));
    ck_assert_uint_eq(airport->stand_count, 2);
    ck_assert(xpsc_text_is(airport->stands[1].name, "B2"));
    xpsc_airport_free(airport);
}

START_TEST(an_airport_is_read_from_its_place_or_found_anew)
{
    xpsc_installation *installation;
    const xpsc_pack_airport *listed;
    xpsc_airport *airport;
    put_file("Field" APT_DAT, "I\n1200\n" FIRST SECOND "99\n");
    /* Until then the file's times are not trusted. */
    nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
    ASSERT_OK(xpsc_installation_open(NULL, "Field", NULL, &installation, &test_error));
    ASSERT_OK(xpsc_installation_find_airport(installation, "bbbb", &listed, &test_error));
    ck_assert_uint_eq(listed->offset, strlen("I\n1200\n" FIRST));
    ck_assert_uint_eq(listed->line, 5);
    expect_second(installation, listed);

    put_file("Field" APT_DAT, "I\n1200\n" SECOND FIRST "99\n");
    expect_second(installation, listed);
    put_file("Field" APT_DAT, "I\n1200\n" FIRST FIRST "99\n");
    ASSERT_FAILS(xpsc_installation_read_airport(installation, listed, &airport, &test_error),
                 XPSC_E_NOT_FOUND, NULL);
    xpsc_installation_free(installation);
}
END_TEST

TCase *airports_case(void)
{
    TCase *tests = tcase_create("airports");
    tcase_add_checked_fixture(tests, enter_scratch_root, leave_scratch_root);
    tcase_add_test(tests, no_airport_is_nearer_than_the_nearest);
    tcase_add_test(tests, an_airport_is_read_from_its_place_or_found_anew);
    return tests;
}

/* Migration: exact rows, spelling, and the way back. */
#include "texts.h"

#include "apt/rewrite.h"

/* Each is what the other migrates to. */
static const char *const pairs[][2] = {
    {"111 10.0 20.0 1\n111 10.0 20.1\n112 10.0 20.1 10.0 20.2 1\n112 10.2 20.3 10.3 20.3 1\n"
     "112 10.4 20.4 10.4 20.5\n111 10.4 20.4\n112 10.4 20.4 10.5 20.4 51\n115 10.6 20.6\n",
     "111 10.0 20.0 1\n111 10.0 20.1 1\n117 10.0 20.2\n117 10.1 20.3\n111 10.2 20.3 1\n117 10.3 "
     "20.3\n"
     "117 10.4 20.3\n111 10.4 20.4 51\n117 10.5 20.4\n117 10.6 20.6\n115 10.6 20.6\n"},
    /* A ring's closing controls follow its 113, and the last line has no end. */
    {"112 1 1 1 2\r\n114 2 1 2 0",
     "111 1 1\r\n117 1 2\r\n117 2 2\r\n113 2 1\r\n117 2 0\r\n117 1 0"},
    /* A missing terminator stays missing. */
    {"112 1 1 1 2\n111 3 3\n120 Next\n",
     "111 1 1\n117 1 2\n117 3 3\n111 3 3\n117 3 3\n117 1 0\n120 Next\n"},
    /* An author's symmetric split stays three vertices. */
    {"111 0 0\n112 1 1 1 2\n111 1 1\n112 1 1 1 2\n115 3 3\n",
     "111 0 0\n117 0 0\n117 1 0\n111 1 1\n117 1 2\n117 1 1\n111 1 1\n117 1 1\n117 1 0\n111 1 1\n"
     "117 1 2\n117 3 3\n115 3 3\n"},
    {"111 10 20 1\n111 10 20 2\n115 10 20.001\n", "111 10 20 1\n111 10 20 2\n115 10 20.001\n"},
    /* Across longitude 0, a blank stands for the sign. */
    {"111  51.47780000 -000.00200000   1 \n116  51.47780000 -000.00100000  51.47780000 "
     "-000.00250000 \n",
     "111  51.47780000 -000.00200000   1 \n117  51.47780000 -000.00200000 \n"
     "117  51.47780000  000.00050000 \n115  51.47780000 -000.00100000 \n"},
    {"111 51.4 -0.2\n116 51.4 -0.1 51.4 -0.3\n",
     "111 51.4 -0.2\n117 51.4 -0.2\n117 51.4 0.1\n115 51.4 -0.1\n"},
    /* A control is neither wrapped nor clamped. */
    {"111 -16.0 179.8\n116 -16.0 179.9 -16.0 179.7\n",
     "111 -16.0 179.8\n117 -16.0 179.8\n117 -16.0 180.1\n115 -16.0 179.9\n"},
    {"111 10 20\n116 10 20.002 9.999 20.003\n",
     "111 10 20\n117 10 20\n117 10.001 20.001\n115 10 20.002\n"},
    {"111 1 1\n116 1.0000000000000001 2 1.0000000000000003 3\n",
     "111 1 1\n117 1 1\n117 0.9999999999999999 1\n115 1.0000000000000001 2\n"},
    /* Other lines keep their places. */
    {"  112 1 1 1 2\n# why\n19 1 1 1 Sock\n\n  115 3 3\n",
     "  111 1 1\n  117 1 2\n  117 3 3\n# why\n19 1 1 1 Sock\n\n  115 3 3\n"},
};

START_TEST(exact_rows)
{
    char legacy[1024], vc[1024];
    snprintf(legacy, sizeof legacy, HEAD "120\n%s", pairs[_i][0]);
    snprintf(vc, sizeof vc, HEAD "120\n%s", pairs[_i][1]);
    expect_text(migrated(NULL, legacy, XPSC_ENCODING_VC, false, NULL), vc);
    expect_text(migrated(NULL, vc, XPSC_ENCODING_LEGACY, false, NULL), legacy);
    expect_text(migrated(NULL, vc, XPSC_ENCODING_VC, false, NULL), vc);
}
END_TEST

START_TEST(shapeless_controls_are_counted)
{
    xpsc_migration done = {.size = sizeof done};
    expect_text(migrated(NULL, HEAD "120\n116 1 1 2 2\n112 1 1 1 1\n115 2 2\n", XPSC_ENCODING_VC,
                         false, &done),
                HEAD "120\n115 1 1\n111 1 1\n115 2 2\n");
    REQUIRE(done.lone_controls == 1 && done.idle_controls == 1 && done.chains_changed == 2);

    expect_text(migrated(NULL, HEAD "120\n111 1 1\n117 1 1\n117 2 2\n115 2 2\n",
                         XPSC_ENCODING_LEGACY, false, &done),
                HEAD "120\n111 1 1\n115 2 2\n");
    REQUIRE(done.idle_controls == 1 && done.records_before == 4 && done.records_after == 2);
}
END_TEST

START_TEST(tidy_merges_every_run)
{
    const char *split = HEAD "120\n111 0 0\n112 1 1 1 2\n111 1 1\n112 1 1 1 2 7\n115 3 3\n";
    const char *tidy =
        HEAD "120\n111 0 0\n117 0 0\n117 1 0\n111 1 1 7\n117 1 2\n117 3 3\n115 3 3\n";
    xpsc_migration done = {.size = sizeof done};
    char *untidy = migrated(NULL, split, XPSC_ENCODING_VC, false, NULL);
    expect_text(migrated(NULL, split, XPSC_ENCODING_VC, true, &done), tidy);
    ck_assert_uint_eq(done.vertices_merged, 2);
    expect_text(migrated(NULL, untidy, XPSC_ENCODING_VC, true, NULL), tidy);
    expect_text(migrated(NULL, split, XPSC_ENCODING_LEGACY, true, NULL),
                HEAD "120\n111 0 0\n112 1 1 1 2 7\n115 3 3\n");
    free(untidy);
}
END_TEST

START_TEST(a_seventeenth_decimal_warns)
{
    test_log log;
    log_open(&log);
    free(migrated(log.context, HEAD "120\n111 1 1\n116 2 2 2.00000000000000006 3\n",
                  XPSC_ENCODING_VC, false, NULL));
    ck_assert_str_eq(log.codes, "rounded");
    log_close(&log);
}
END_TEST

static xpsc_status verified(const char *original, const char *result, xpi_apt_likeness likeness)
{
    xpsc_source *a = source_of(NULL, original), *b = source_of(NULL, result);
    xpsc_status status = xpi_apt_verify(a, b, likeness, &test_error);
    xpsc_source_free(a);
    xpsc_source_free(b);
    return status;
}

START_TEST(verification_notices_each_kind_of_change)
{
    static const char *const changed[] = {
        HEAD "120 A\n112 1 1 1 2.00000001 3\n115 2 2\n", HEAD "120 A\n112 1 1 1 2 4\n115 2 2\n",
        HEAD "120 B\n112 1 1 1 2 3\n115 2 2\n",          HEAD "120 A\n112 1 1 1 2 3\n113 2 2\n",
        HEAD "120 A\n112 1 1 1 2 3\n115 2 2\n99\n",      HEAD "120 A\n",
    };
    for (size_t i = 0; i < COUNT_OF(changed); i++)
        ASSERT_FAILS(
            verified(HEAD "120 A\n112 1 1 1 2 3\n115 2 2\n", changed[i], (xpi_apt_likeness)_i),
            XPSC_E_VERIFY, "verify-failed");
}
END_TEST

static char *compacted(const char *text)
{
    xpsc_source *source = source_of(NULL, text);
    xpsc_sink *sink = memory_sink(NULL);
    ASSERT_OK(xpi_apt_compact(source, sink, &test_error));
    xpsc_source_free(source);
    return sink_result(sink, NULL);
}

START_TEST(compacting_drops_only_padding)
{
    expect_text(
        compacted("I\n1200  Notice \n\n1   0100 0 0 TEST  A  name \n1302 faa_code \n# kept\n"
                  "10  01.50 -002.00 09x 090.00 100 0250.0100 0.0 60 011111 01 0 0 0.25 0\n"
                  "1004 0000 2400\n120\n111  01.00000000 -000.50000000   3 \n"
                  "112 2 2 2 3\n111 2 2\n112 2 2 2 3\n115 3.0 3.0\n"),
        "I\n1200  Notice \n1 100 0 0 TEST A  name \n1302 faa_code \n# kept\n"
        "10 1.5 -2 09x 90 100 0250.0100 0.0 60 011111 1 0 0 0.25 0\n"
        "1004 0000 2400\n120\n111 1 -0.5 3\n112 2 2 2 3\n115 3 3\n");
    expect_text(compacted("\n\n\x1f\x8b\n" HEAD), "\n\x1f\x8b\n" HEAD);
}
END_TEST

START_TEST(random_chains_come_back)
{
    for (uint64_t seed = 0; seed < 1500; seed++) {
        char *legacy = random_file(&(test_random){seed});
        char *vc = migrated(NULL, legacy, XPSC_ENCODING_VC, false, NULL);
        char *tidy = migrated(NULL, legacy, XPSC_ENCODING_VC, true, NULL),
             *small = compacted(legacy);
        REQUIRE(!strstr(vc, "\n112") && !strstr(vc, "\n114") && !strstr(vc, "\n116"));
        REQUIRE(strlen(tidy) <= strlen(vc) && strlen(small) <= strlen(legacy));
        ASSERT_OK(verified(legacy, small, XPI_APT_SAME_VALUES));
        expect_text(migrated(NULL, vc, XPSC_ENCODING_LEGACY, false, NULL), legacy);
        expect_text(migrated(NULL, vc, XPSC_ENCODING_VC, true, NULL), tidy);
        expect_text(copied_by_rows(vc), vc);
        expect_text(copied_by_features(vc, NULL), legacy);
        expect_text(copied_by_features(legacy, NULL), legacy);
        free(small);
        free(tidy);
        free(vc);
        free(legacy);
    }
}
END_TEST

TCase *migrate_case(void)
{
    TCase *tests = tcase_create("migrate");
    tcase_add_loop_test(tests, exact_rows, 0, COUNT_OF(pairs));
    tcase_add_test(tests, shapeless_controls_are_counted);
    tcase_add_test(tests, tidy_merges_every_run);
    tcase_add_test(tests, a_seventeenth_decimal_warns);
    tcase_add_loop_test(tests, verification_notices_each_kind_of_change, 0, 3);
    tcase_add_test(tests, compacting_drops_only_padding);
    tcase_add_test(tests, random_chains_come_back);
    return tests;
}

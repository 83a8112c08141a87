/* New airports load, whatever the order and the gaps of their rows. */
#include "cases.h"

#include "workshop.h"

#define NODE(id) "1201 47.5 -8.5 both " #id " n\n"

static workshop shop;

/* Write the rows of XAMP that `numbers` name, from "1" for its own row, in that order. */
static void write_rows(const char *file, const char *numbers, bool ordered)
{
    for (; *numbers; numbers++) {
        xpsc_source *source = source_of(NULL, file);
        xpsc_feature_reader *reader;
        const xpsc_feature *feature = NULL;
        xpsc_feature_traits traits = {.size = sizeof traits};
        ASSERT_OK(xpsc_feature_reader_new(source, NULL, &reader, &test_error));
        for (int i = '0'; i <= *numbers; i++)
            ASSERT_OK(xpsc_feature_next(reader, &feature, &test_error));
        ASSERT_OK(xpsc_feature_get_traits(reader, &traits, &test_error));
        ASSERT_OK(xpsc_feature_write(shop.writer, feature, ordered ? &traits : NULL, &test_error));
        xpsc_feature_reader_free(reader);
        xpsc_source_free(source);
    }
}

static const char network[] =
    AIRPORT_WITH("1200\n" NODE(1) NODE(2)
                     NODE(3) "1202 1 2 twoway taxiway\n1204 ils 09\n1202 2 3 oneway runway\n"
                             "1302 city Here\n");

static const struct {
    const char *numbers;
    bool ordered;
    const char *codes, *warnings;
} selections[] = {
    {"987654321", true, "1 1200 1201 1201 1201 1202 1204 1202 1302", ""},
    {"678345219", false, "1 1200 1201 1201 1201 1202 1204 1202 1302", ""},
    {"1245678", true, "1 1200 1201 1201 1202", "not-carried"},
    {"1233", true, "1 1200 1201 1201", "duplicate-node"},
    {"11", true, "1", "duplicate-airport"},
    {"179", false, "1 1302", "not-carried"},
    {"346", true, "1 1200 1201 1201 1202", "no-airport-row"},
};

START_TEST(rows_come_out_in_an_order_that_loads)
{
    char codes[128] = "";
    open_workshop(&shop, XPSC_FORMAT_APT, NULL);
    write_rows(network, selections[_i].numbers, selections[_i].ordered);
    char *text = result_of(&shop);
    for (const char *line = strstr(text, "\n1 ") + 1; *line != '\n'; line = strchr(line, '\n') + 1)
        snprintf(codes + strlen(codes), 8, " %.*s", (int)strcspn(line, " \n"), line);
    ck_assert_str_eq(codes + 1, selections[_i].codes);
    ck_assert_str_eq(shop.log.codes, selections[_i].warnings);
    free(text);
}
END_TEST

static xpsc_status write_row(xpsc_apt_row row)
{
    xpsc_feature feature = {.size = sizeof feature, .row = &row};
    return xpsc_feature_write(shop.writer, &feature, NULL, &test_error);
}

START_TEST(an_id_in_another_letter_case_names_the_same_airport)
{
    open_workshop(&shop, XPSC_FORMAT_APT, NULL);
    ADD(&shop, AREA, SQUARE, "airport=xabc name=Before");
    ASSERT_OK(write_row((xpsc_apt_row){
        .code = 1, .as.airport = {.id = xpsc_text_of("XABC"), .name = xpsc_text_of("Field")}}));
    ADD(&shop, AREA, SQUARE, "airport=Xabc name=After");
    char *text = result_of(&shop);
    ck_assert_str_eq(lines_of(text, "1 ,110"),
                     "1 0 0 0 XABC Field / 110 1 0.25 0.0 Before / 110 1 0.25 0.0 After");
    ck_assert_str_eq(shop.log.codes, "");
    free(text);
}
END_TEST

START_TEST(an_airport_without_a_name_gets_one)
{
    open_workshop(&shop, XPSC_FORMAT_APT, NULL);
    ASSERT_OK(write_row((xpsc_apt_row){.code = 1, .as.airport.id = xpsc_text_of("XABC")}));
    ADD(&shop, AREA, SQUARE, "surface=concrete name=Apron");
    char *text = result_of(&shop);
    ck_assert_str_eq(lines_of(text, "1 ,110"), "1 0 0 0 XABC XABC / 110 2 0.25 0.0 Apron");
    ck_assert_str_eq(shop.log.codes, "");
    free(text);
}
END_TEST

START_TEST(only_an_airport_that_features_name_is_missed)
{
    open_workshop(&shop, XPSC_FORMAT_APT, OPTIONS(.airport = "XABC"));
    ADD(&shop, AREA, SQUARE, _i ? "airport=XDEF" : "");
    free(result_of(&shop));
    ck_assert_str_eq(shop.log.codes, _i ? "no-airport-row" : "");
}
END_TEST

START_TEST(a_word_that_gets_the_file_rejected_is_an_error)
{
    xpsc_apt_row truck = {.code = XPSC_APT_TRUCK_PARKING,
                          .as.truck_parking.type = xpsc_text_of("bus")};
    /* It is new, or it was read with another type. */
    truck.text = xpsc_text_of(_i ? "1400 0 0 0 gpu 0" : "");
    open_workshop(&shop, XPSC_FORMAT_APT, OPTIONS(.airport = "XABC"));
    ASSERT_FAILS(write_row(truck), XPSC_E_DATA, "illegal-value");
    ASSERT_HAS(test_error.message, "feature 1: ");
    close_workshop(&shop);
}
END_TEST

START_TEST(such_a_word_is_kept_if_a_file_had_it)
{
    open_workshop(&shop, XPSC_FORMAT_APT, NULL);
    write_rows(AIRPORT_WITH("1400 47.5 -8.5 0 bus 0 B\n"), "12", true);
    peers_would_refuse = true;
    char *text = result_of(&shop);
    peers_would_refuse = false;
    ASSERT_HAS(text, "1400 47.5 -8.5 0 bus 0 B\n");
    ck_assert_str_eq(shop.log.codes, "illegal-value");
    free(text);
}
END_TEST

START_TEST(a_row_among_nodes_is_written_once)
{
    open_workshop(&shop, XPSC_FORMAT_APT, NULL);
    write_rows(AIRPORT_WITH("120 L\n111 1 2\n19 1 2 1 Inside\n115 1.001 2\n"), "123", true);
    char *text = result_of(&shop);
    ck_assert_str_eq(lines_of(text, "120 L,19"), "120 L / 19 1 2 1 Inside");
    free(text);
}
END_TEST

START_TEST(a_second_input_lifts_an_old_version)
{
    xpsc_source *source = source_of(NULL, "I\n850 old\n1 10 0 0 XAMP Example\n99\n");
    open_workshop(&shop, XPSC_FORMAT_APT, NULL);
    ASSERT_OK(xpsc_feature_writer_import(shop.writer, source, &test_error));
    xpsc_source_free(source);
    if (_i)
        ADD(&shop, AREA, SQUARE, "surface=concrete_50");
    char *text = result_of(&shop);
    ck_assert_str_eq(lines_of(text, "I,850,1200"), _i ? "I / 1200" : "I / 850 old");
    free(text);
}
END_TEST

TCase *airports_case(void)
{
    TCase *tests = tcase_create("airports");
    tcase_add_loop_test(tests, rows_come_out_in_an_order_that_loads, 0, COUNT_OF(selections));
    tcase_add_test(tests, an_airport_without_a_name_gets_one);
    tcase_add_test(tests, an_id_in_another_letter_case_names_the_same_airport);
    tcase_add_loop_test(tests, only_an_airport_that_features_name_is_missed, 0, 2);
    tcase_add_loop_test(tests, a_word_that_gets_the_file_rejected_is_an_error, 0, 2);
    tcase_add_test(tests, such_a_word_is_kept_if_a_file_had_it);
    tcase_add_test(tests, a_row_among_nodes_is_written_once);
    tcase_add_loop_test(tests, a_second_input_lifts_an_old_version, 0, 2);
    return tests;
}

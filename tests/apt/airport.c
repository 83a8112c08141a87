/* Assembled airports. Each is looked at after its reader and source have been freed. */
#include "texts.h"

#include <xpsc/apt_airport.h>

static xpsc_airport *assembled(const xpsc_context *context, const char *text)
{
    xpsc_source *source = source_of(context, text);
    xpsc_apt_reader *reader;
    xpsc_airport *airport, *none;
    ASSERT_OK(xpsc_apt_reader_new(source, NULL, &reader, &test_error));
    ASSERT_OK(xpsc_airport_read(reader, &airport, &test_error));
    ck_assert_int_eq(xpsc_airport_read(reader, &none, &test_error), XPSC_END);
    xpsc_apt_reader_free(reader);
    xpsc_source_free(source);
    return airport;
}

/* Along the equator, 0.01 degrees are 1113.195 m. */
START_TEST(runways_of_every_age_have_two_ends)
{
    xpsc_airport *airport = assembled(
        NULL, HEAD "100 45 2 0 0.25 0 0 0 09L 0 0 10 20 0 0 0 0 27R 0 0.01 30 40 0 0 0 0\n"
                   "101 100 0 18 1.01 0 36 1 0\n105 1 2 3 4 5 6 7\n"
                   "10 0 0 36L 0 1000 0100.0200 0.0 100 111111 3 0 0 0.25 0\n"
                   "10 0 0 09x 90 1000 0.0 0.0 100 111111 3 0 0 0.25 0\n"
                   "10 0 0 xxx 0 1000 0.0 0.0 100 111111 1 0 0 0.25 0\n"
                   "10 5 6 H1x 45 100 0.0 0.0 50 111111 6 0 0 0.25 0\n"
                   "102 H2 7 8 90 12 10 1 0 0 0.25 0\n99\n");
    const xpsc_airport_runway *runways = airport->runways;
    ck_assert(airport->runway_count == 4 && airport->helipad_count == 2);
    ck_assert_str_eq(runways[0].ends[1].id.data, "27R");
    ck_assert_double_eq_tol(runways[0].length, 1113.195, 0.001);
    ck_assert_double_eq_tol(runways[0].ends[0].heading, 90, 1e-9);
    ck_assert_double_eq_tol(runways[0].ends[1].heading, 270, 1e-9);
    ck_assert(runways[0].width == 45 && runways[0].surface == 2 && runways[0].ends[1].at.x == 0.01);
    ck_assert(runways[0].ends[0].displaced == 10 && runways[0].ends[1].overrun == 40);
    ck_assert(runways[0].source->child_count == 1 && runways[0].source->children->code == 105);
    ck_assert(runways[1].surface == 13 && runways[1].width == 100);
    ck_assert_double_eq_tol(runways[1].ends[0].heading, 180, 1e-9);

    ck_assert_str_eq(runways[2].ends[1].id.data, "18R");
    ck_assert(runways[2].ends[0].at.y < 0 && runways[2].surface == 3);
    ck_assert_double_eq_tol(runways[2].length, 304.8, 0.001);
    ck_assert_double_eq_tol(runways[2].ends[1].displaced, 60.96, 1e-9);
    ck_assert_str_eq(runways[3].ends[0].id.data, "09");
    ck_assert_str_eq(runways[3].ends[1].id.data, "27");

    ck_assert_str_eq(airport->helipads[0].id.data, "H1");
    ck_assert_double_eq_tol(airport->helipads[0].width, 15.24, 1e-9);
    ck_assert(airport->helipads[1].at.x == 8 && airport->helipads[1].length == 12);
    xpsc_airport_free(airport);
}
END_TEST

START_TEST(children_find_their_parents_past_other_rows)
{
    xpsc_airport *airport = assembled(
        NULL, HEAD
        "1302 city New Town \n1302 flatten\n1301 F cargo\n"
        "1300 1 2 90 gate jets|props A 1  \n120 Line\n111 1 2\n1301 C airline baw dlh \n115 3 4\n"
        "1300 broken\n1301 E military\n15 3 4 180 Old\n\n1000 Calm\n19 0 0 1\n1002 TEST 500\n");
    const xpsc_airport_stand *stands = airport->stands;
    ck_assert_str_eq(xpsc_airport_metadata(airport, "city"), "New Town");
    ck_assert_str_eq(xpsc_airport_metadata(airport, "flatten"), "");
    ck_assert_ptr_null(xpsc_airport_metadata(airport, "state"));

    ck_assert_uint_eq(airport->stand_count, 2);
    ck_assert(stands[0].at.x == 2 && stands[0].at.y == 1 && stands[0].heading == 90);
    ck_assert_str_eq(stands[0].name.data, "A 1");
    ck_assert_str_eq(stands[0].aircraft.data, "jets|props");
    ck_assert_str_eq(stands[0].size.data, "C");
    ck_assert_str_eq(stands[0].operation.data, "airline");
    ck_assert_str_eq(stands[0].airlines.data, "baw dlh");
    ck_assert_str_eq(stands[1].type.data, "misc");
    ck_assert_str_eq(stands[1].size.data, "");

    ck_assert(airport->feature_count == 1 && airport->features->paths->points[1].x == 4);
    ck_assert_uint_eq(airport->row_count, 9);
    ck_assert_int_eq(airport->rows[3].row.code, XPSC_APT_START_USE);
    ck_assert(airport->rows[7].row.code == XPSC_APT_FLOW && airport->rows[7].child_count == 1);
    ck_assert_int_eq(airport->rows[7].children->as.flow_ceiling.ceiling_ft, 500);
    xpsc_airport_free(airport);
}
END_TEST

START_TEST(new_frequencies_hide_old_ones)
{
    xpsc_airport *old = assembled(NULL, HEAD "54 11830 Tower \n"),
                 *both = assembled(NULL, HEAD "54 11830 Tower\n1053 121705 Ground\n");
    ck_assert(old->frequency_count == 1 && old->frequencies->khz == 118300);
    ck_assert_int_eq(old->frequencies->service, XPSC_APT_TOWER);
    ck_assert_str_eq(old->frequencies->name.data, "Tower");
    ck_assert(both->frequency_count == 1 && both->frequencies->khz == 121705);
    ck_assert_int_eq(both->frequencies->service, XPSC_APT_GROUND);
    xpsc_airport_free(old);
    xpsc_airport_free(both);
}
END_TEST

START_TEST(edges_lead_to_nodes_whatever_their_ids)
{
    test_log log;
    log_open(&log);
    xpsc_airport *airport = assembled(
        log.context, HEAD "1200\n1201 0 0 both 70 West\n1201 0 0.02 junc -3 East\n"
                          "1202 70 -3 oneway taxiway_C A\n1203 0 0.03\n1206 5 -3 twoway Road\n"
                          "1204 departure 09,27\n1202 70 8 twoway runway 09/27\n1204 ils 09\n"
                          "1201 0 0.01 dest 5\n");
    const xpsc_airport_edge *edges = airport->edges;
    ck_assert_str_eq(log.codes, "unknown-node");
    ck_assert_uint_eq(log.last.line, 11);
    ck_assert(airport->node_count == 3 && airport->edge_count == 2);
    ck_assert(edges[0].from == 0 && edges[0].to == 1 && edges[0].one_way && !edges[0].for_trucks);
    ck_assert(edges[0].point_count == 3 && edges[0].points[1].x == 0.03);
    ck_assert_double_eq_tol(edges[0].length, 4 * 1113.195, 0.01);
    ck_assert_uint_eq(edges[0].zone_count, 1);
    ck_assert_str_eq(edges[0].zones->runways.data, "09,27");
    ck_assert(edges[1].from == 2 && edges[1].for_trucks && !edges[1].one_way &&
              !edges[1].zone_count);
    ck_assert_str_eq(edges[1].kind.data, "");
    ck_assert(airport->nodes[1].edge_count == 2 && airport->nodes[1].edges[1] == 1);
    ck_assert(airport->nodes[2].edge_count == 1 && airport->nodes[2].edges[0] == 1);
    xpsc_airport_free(airport);
    log_close(&log);
}
END_TEST

TCase *airport_case(void)
{
    TCase *tests = tcase_create("airport");
    tcase_add_test(tests, runways_of_every_age_have_two_ends);
    tcase_add_test(tests, children_find_their_parents_past_other_rows);
    tcase_add_test(tests, new_frequencies_hide_old_ones);
    tcase_add_test(tests, edges_lead_to_nodes_whatever_their_ids);
    return tests;
}

/* What counts as a difference, and how it is told. */
#include "cases.h"
#include "support/scenes.h"

#include <math.h>
#include <stdio.h>

/* `changes` has +, - or ~ and the item, then any movement in millimetres and the fields' names. */
typedef struct example {
    const char *before, *after;
    double tolerance;
    const char *changes;
} example;

typedef struct listing {
    char text[1024];
    xpsc_diff_summary summary;
} listing;

static void append(listing *list, const char *separator, const char *text)
{
    size_t used = strlen(list->text);
    snprintf(list->text + used, sizeof list->text - used, "%s%s", used ? separator : "", text);
}

static bool list_change(void *user, const xpsc_change *change)
{
    char text[64];
    REQUIRE(!change->before == (change->type == XPSC_ADDED));
    REQUIRE(!change->after == (change->type == XPSC_REMOVED));
    snprintf(text, sizeof text, "%c%s", "+-~"[change->type], change -> item);
    append(user, ", ", text);
    snprintf(text, sizeof text, "%ld", lround(1000 * change->metres));
    if (change->moved)
        append(user, " ", text);
    for (size_t i = 0; i < change->field_count; i++)
        append(user, " ", change->fields[i].name);
    return true;
}

static listing compare(scene before, scene after, double tolerance)
{
    listing list = {.summary.size = sizeof list.summary};
    xpsc_diff_options options = {.size = sizeof options, .tolerance = tolerance};
    xpsc_source *a = scene_source(NULL, "a", before), *b = scene_source(NULL, "b", after);
    ASSERT_OK(xpsc_diff(a, b, &options, list_change, &list, &list.summary, &test_error));
    xpsc_source_free(a);
    xpsc_source_free(b);
    free(before.bytes);
    free(after.bytes);
    return list;
}

/* The other way round, the same number of things differ. */
static void expect_changes(scene (*make)(const char *), const example *e)
{
    listing forth = compare(make(e->before), make(e->after), e->tolerance);
    listing back = compare(make(e->after), make(e->before), e->tolerance);
    ck_assert_str_eq(forth.text, e->changes);
    ck_assert_uint_eq(forth.summary.added, back.summary.removed);
    ck_assert_uint_eq(forth.summary.removed, back.summary.added);
    ck_assert_uint_eq(forth.summary.changed, back.summary.changed);
}

#define LINE AIRPORT "120 L / "
#define STRAIGHT LINE "111 10 20 1 / 115 10 20.002"
#define OTHER "1 0 0 0 NEXT Next / 19 11 21 1 / "
#define GRASS "110 3 0.25 0 Grass / " SQUARE " / "
#define RULE(runway) "1110 " runway " 119300 arrivals jets 000000 000000 / "
#define NODES(a, b, c)                                                                             \
    AIRPORT "1201 10 20 both " a " / 1201 10 20.001 both " b " / 1201 10 20.001 both " c " / "

static const example airports[] = {
    /* Spelling, encoding and redundancy. */
    {AIRPORT "19 10 20 1 Caf\xe9", AIRPORT "# note /  / 19\t010.000 +2e1  1  Caf\xc3\xa9 ", 0, ""},
    {AIRPORT OTHER, OTHER AIRPORT, 0, ""},
    {AIRPORT "19 10 20 1 / 18 10 20 1", AIRPORT "18 10 20 1 / 19 10 20 1", 0, ""},
    {LINE "111 10 20 / 116 10 20.002 9.999 20.003",
     LINE "111 10 20 / 117 10 20 / 117 10.001 20.001 / 115 10 20.002", 0, ""},
    {STRAIGHT, LINE "111 10 20 3 / 112 10 20 10 20 1 0 / 111 10 20.002 7 / 115 10 20.002", 0, ""},
    {LINE "111 10 20 101 22 / 115 10 20.002", LINE "111 10 20 22 101 / 115 10 20.002", 0, ""},
    {STRAIGHT " / 111 11 20 / 115 11 21", STRAIGHT " / 120 L / 111 11 20 / 115 11 21", 0, ""},
    {AIRPORT PAVEMENT SQUARE,
     AIRPORT PAVEMENT
     "111 10.001 20 / 111 10 20 / 111 10 20.001 / 111 10.001 20.001 / 113 10.001 20",
     0, ""},
    {AIRPORT "1201 10 20 both 0 / 1201 10 21 both 1 / 1202 0 1 oneway runway",
     AIRPORT "1201 10 21 both 5 / 1201 10 20 both 9 / 1202 9 5 oneway runway", 0, ""},
    {AIRPORT "1000 F / 1002 TEST 0 / 1004 0 1200 / 1004 1300 1400",
     AIRPORT "1000 F / 1004 1300 1400 / 1004 0000 1200 / 1002 TEST 0", 0, ""},

    /* Items and fields. */
    {AIRPORT, AIRPORT OTHER, 0, "+airport"},
    {AIRPORT "15 10 20 90 A", AIRPORT "1300 10 20 90 gate jets A", 0, "~start code type aircraft"},
    {AIRPORT "19 10 20 1", AIRPORT "18 10 20 1", 0, "-windsock, +beacon"},
    {AIRPORT, "17 5 0 0 TEST Best / " RUNWAY, 0, "~airport code elevation_ft name"},
    {AIRPORT "1302 city A / 1302 state B", AIRPORT "1302 country B / 1302 city C", 0,
     "-metadata, +metadata, ~metadata value"},
    {AIRPORT "9999 a  b", AIRPORT "9999 a b / 9999 c", 0, "+unknown_row"},
    {AIRPORT PAVEMENT SQUARE, AIRPORT GRASS, 0, "~pavement surface name"},
    {AIRPORT GRASS PAVEMENT SQUARE, AIRPORT PAVEMENT SQUARE " / " GRASS, 0, "~pavement order"},
    {AIRPORT "1000 F / " RULE("09") RULE("27"), AIRPORT "1000 F / " RULE("27") RULE("09"), 0,
     "~flow runway_use"},
    {AIRPORT "1300 10 20 0 gate all A / 1300 10 21 0 gate all B / 1301 C none",
     AIRPORT "1300 10 20 0 gate all A / 1301 C none / 1300 10 21 0 gate all B", 0,
     "~start start_use, ~start start_use"},
    {NODES("0", "1", "2") "1202 0 1 oneway runway", NODES("0", "1", "2") "1202 0 2 oneway runway",
     0, "~route_edge to"},
    {AIRPORT "19 10 20 1 / " OTHER AIRPORT, OTHER AIRPORT AIRPORT "19 10 20 1", 0,
     "-windsock, +windsock"},

    /* Shapes. At latitude 10, 0.00001 degrees north is 1.106 m. */
    {AIRPORT "19 10 20 1 / 19 10 20.1 1", AIRPORT "19 10.00002 20.1 1 / 19 10.00001 20 1", 0,
     "~windsock 2212, ~windsock 1106"},
    {AIRPORT "19 10 20 1", AIRPORT "19 10.00001 20 1", 1.11, ""},
    {AIRPORT "19 10 20 1", AIRPORT "19 10.00001 20 1", 1.1, "~windsock 1106"},
    {AIRPORT "19 -16 179.99999 1", AIRPORT "19 -16 -179.99999 1", 0, "~windsock 2141"},
    {LINE "111 10 20 / 116 10 20.002 9.999 20.003",
     LINE "111 10 20 / 116 10 20.002 9.99900001 20.003", 0, "~line 1"},
    {STRAIGHT, LINE "111 10 20 1 / 111 10 20.001 1 / 115 10 20.002", 0, "~line 0 vertices"},
    {STRAIGHT, LINE "111 10 20 1 / 111 10 20.001 1 / 115 10 20.002", 0.001, ""},
    {STRAIGHT, LINE "111 10 20 1 / 111 10.00001 20.001 1 / 115 10 20.002", 1.1,
     "~line 1106 vertices"},
    /* A vertex slid 55 m along the line, which itself moved by little. */
    {LINE "111 10 20 / 111 10 20.001 / 115 10 20.002",
     LINE "111 10 20 / 111 10.00001 20.0015 / 115 10 20.002", 1, "~line 1106"},
    /* The curve peaks at 4/9 of its handle, a third of the way along, where no sample falls. */
    {STRAIGHT, LINE "111 10 20 1 / 117 10.00001 20.001 / 117 10 20.002 / 115 10 20.002", 0.49,
     "~line 492"},
    {STRAIGHT, LINE "111 10 20 1 / 117 10.00001 20.001 / 117 10 20.002 / 115 10 20.002", 0.492, ""},
    {STRAIGHT, LINE "111 10 20.002 1 / 115 10 20", 1, "~line direction"},
    {STRAIGHT, LINE "111 10 20 2 / 115 10 20.002", 1, "~line styles"},
    {LINE "111 10 20 1 / 111 10 20.001 2 / 115 10 20.002",
     LINE "111 10 20 1 / 111 10 20.0015 2 / 115 10 20.002", 1, "~line styles"},
    {AIRPORT PAVEMENT SQUARE,
     AIRPORT PAVEMENT SQUARE
     " / 111 10.000001 20.000001 / 111 10.000002 20.000001 / 113 10.000001 20.000002",
     1, "~pavement rings"},
    {AIRPORT "20 10 20 359.99 0 1", AIRPORT "20 10 20 0.01 0 1", 0.05, ""},
    {AIRPORT "20 10 20 359.99 0 1", AIRPORT "20 10 20 0.03 0 1", 0.05, "~sign heading"},
};

START_TEST(airports_are_compared)
{
    expect_changes(apt_scene, &airports[_i]);
}
END_TEST

#define TWO_OBJECTS BOUNDS "OBJECT_DEF a.obj / OBJECT_DEF b.obj / "
#define FIRST_ROAD BOUNDS NETWORK ROAD("1 20.1 10.1", "", "2 20.2 10.1")
#define FORK(junction, bend, dead_end)                                                             \
    BOUNDS NETWORK ROAD("1 20.1 " dead_end, "", "2 20.2 " junction)                                \
        ROAD("2 20.2 " junction, "SHAPE_POINT 20.25 10.15 1 / ", "3 20.3 10.1")                    \
            ROAD("2 20.2 " junction, "SHAPE_POINT 20.2 " bend " 0 / ", "4 20.3 10.15")
#define VERTEX(place) "PATCH_VERTEX " place " 0 0 0 / "
#define MESH(primitive, vertices)                                                                  \
    BOUNDS "TERRAIN_DEF a.ter / BEGIN_PATCH 0 0 -1 1 5 / BEGIN_PRIMITIVE " primitive               \
           " / " vertices "END_PRIMITIVE / END_PATCH"
#define SW VERTEX("20 10")
#define NW VERTEX("20 10.1")
#define SE VERTEX("20.1 10")
#define NE VERTEX("20.1 10.1")
#define TWO_POLYGONS BOUNDS "POLYGON_DEF a.pol / POLYGON_DEF b.pol / "
#define ELSEWHERE WINDING(POINT("20.5 10.1") POINT("20.6 10.1") POINT("20.6 10.2"))
#define DECAL(s)                                                                                   \
    TWO_POLYGONS POLYGON("0 65535 4", WINDING(POINT("20.1 10.1 " s " 0") POINT("20.101 10.1 1 0")  \
                                                  POINT("20.101 10.101 1 1")))
#define FACADE(wall)                                                                               \
    BOUNDS "POLYGON_DEF a.fac / " POLYGON(                                                         \
        "0 9 3", WINDING(POINT("20.1 10.1 0") POINT("20.2 10.1 " wall) POINT("20.2 10.2 0")))

#define REQUIRED "PROPERTY sim/require_object 1/1 / "
#define EXCLUDED(more) "PROPERTY sim/exclude_obj 20.1/10.1/20.2/10.2" more
#define FIVE_POLYGONS TWO_POLYGONS "POLYGON_DEF c.pol / POLYGON_DEF d.pol / POLYGON_DEF e.pol / "
#define OVER(definition) POLYGON(definition " 0 2", TRIANGLE)
#define APART(definition) POLYGON(definition " 0 2", ELSEWHERE)

static const example tiles[] = {
    {TWO_OBJECTS "OBJECT 0 20.5 10.5 0 / OBJECT 1 20.5 10.5 0",
     BOUNDS "PROPERTY sim/creation_agent me / OBJECT_DEF b.obj / OBJECT_DEF unused.obj / "
            "OBJECT_DEF a.obj / OBJECT 0 20.5 10.5 0 / OBJECT 2 20.5 10.5 0",
     0, ""},
    {TWO_OBJECTS "OBJECT 0 20.5 10.5 0", TWO_OBJECTS "OBJECT 1 20.5 10.5 90", 0,
     "~object definition heading"},
    {TWO_OBJECTS "OBJECT_MSL 0 20.5 10.5 2 0", TWO_OBJECTS "OBJECT_AGL 0 20.5 10.5 2 0", 0,
     "~object height_mode"},
    {TWO_OBJECTS "HEIGHTS 1 0 / OBJECT_AGL 0 20.5 10.5 2 0",
     TWO_OBJECTS "HEIGHTS 1 0 / OBJECT_AGL 0 20.5 10.5 5 0", 1, "~object 3000"},
    {BOUNDS "PROPERTY sim/overlay 1", BOUNDS, 0, "-property"},
    {FIRST_ROAD ROAD("2 20.2 10.1", "", "3 20.3 10.1"),
     BOUNDS NETWORK ROAD("1 20.2 10.1", "", "2 20.3 10.1") ROAD("3 20.1 10.1", "", "1 20.2 10.1"),
     0, ""},
    {FIRST_ROAD ROAD("2 20.2 10.1", "", "3 20.3 10.1"),
     FIRST_ROAD ROAD("4 20.2 10.1", "", "3 20.3 10.1"), 0, "+junction"},
    /* A junction takes its roads along, curves too. What else befalls a road is its own change. */
    {FORK("10.1", "10.2", "10.1"), FORK("10.10001", "10.2", "10.1"), 0.01, "~junction 1106"},
    {FORK("10.1", "10.2", "10.1"), FORK("10.10001", "10.2", "10.1"), 1.2, ""},
    {FORK("10.1", "10.2", "10.1"), FORK("10.10001", "10.20002", "10.1"), 0.01,
     "~junction 1106, ~road 2212"},
    {FORK("10.1", "10.2", "10.1"), FORK("10.1", "10.2", "10.10001"), 0.01, "~road 1106"},
    {FIRST_ROAD, BOUNDS NETWORK "BEGIN_SEGMENT 0 2 1 20.1 10.1 1 / END_SEGMENT 2 20.2 10.1 0", 0,
     "~road subtype start_level"},
    {MESH("1", SW NW SE NE), MESH("0", NW NE SE SW NW SE), 0, ""},
    {MESH("1", SW NW SE NE), MESH("2", NW NE SE SW), 0, ""},
    {MESH("1", SW NW SE NE), MESH("2", SW NW NE SE), 0, "~patch mesh"},
    {TWO_POLYGONS POLYGON("0 0 2", TRIANGLE) POLYGON("1 0 2", TRIANGLE),
     TWO_POLYGONS POLYGON("1 0 2", TRIANGLE) POLYGON("0 0 2", TRIANGLE), 0, "~polygon order"},
    {TWO_POLYGONS POLYGON("0 0 2", TRIANGLE) POLYGON("1 0 2", ELSEWHERE),
     TWO_POLYGONS POLYGON("1 0 2", ELSEWHERE) POLYGON("0 0 2", TRIANGLE), 0, ""},
    {DECAL("0"), DECAL("0.01"), 1.2, ""},
    {DECAL("0"), DECAL("0.01"), 1, "~polygon texture"},
    {FACADE("0"), FACADE("1"), 1, "~polygon walls"},
    {FACADE("0"), BOUNDS "POLYGON_DEF a.fac / " POLYGON("0 9 2", TRIANGLE), 0,
     "~polygon wall_choice"},
    {REQUIRED TWO_OBJECTS "OBJECT 0 20.5 10.5 0 / OBJECT 1 20.6 10.5 0",
     REQUIRED BOUNDS
     "OBJECT_DEF b.obj / OBJECT_DEF a.obj / OBJECT 1 20.5 10.5 0 / OBJECT 0 20.6 10.5 0",
     0, "~object density_level, ~object density_level"},
    {BOUNDS EXCLUDED(";20.1/10.1,20.2/10.1,20.2/10.2"),
     BOUNDS EXCLUDED(";20.2/10.1,20.1/10.1,20.2/10.2"), 0, ""},
    {BOUNDS EXCLUDED(""), BOUNDS EXCLUDED("0001"), 0, "~property 1106"},
    /* Two that move together past three make one change. So does one amid a harmless shuffle. */
    {FIVE_POLYGONS OVER("0") OVER("1") OVER("2") OVER("3") OVER("4"),
     FIVE_POLYGONS OVER("2") OVER("3") OVER("4") OVER("0") OVER("1"), 0, "~polygon order"},
    {FIVE_POLYGONS OVER("0") APART("1") APART("1") APART("1") OVER("2") OVER("2"),
     FIVE_POLYGONS OVER("2") OVER("2") OVER("0") APART("1") APART("1") APART("1"), 0,
     "~polygon order"},
};

START_TEST(tiles_are_compared)
{
    expect_changes(tile_scene, &tiles[_i]);
}
END_TEST

#define SIDE 130

/* Enough objects of one kind to be paired belt by belt. They stand 50 m apart. */
static scene many_objects(bool moved)
{
    char *text = malloc((size_t)SIDE * SIDE * 40 + 200), *next = text;
    REQUIRE(text);
    next += sprintf(next, TWO_OBJECTS);
    for (int i = 0; i < SIDE * SIDE; i++) {
        int place = moved ? SIDE * SIDE - 1 - i : i, row = place / SIDE;
        next += sprintf(next, "OBJECT 0 20.%05d 10.%05d 0 / ", 50 * (place % SIDE),
                        45 * row + place % SIDE % 45 + 8 * moved);
    }
    scene made = tile_scene(text);
    free(text);
    return made;
}

START_TEST(a_crowd_that_moved_is_paired_across_belts)
{
    xpsc_diff_summary summary = compare(many_objects(false), many_objects(true), 0.05).summary;
    ck_assert_uint_eq(summary.changed, (size_t)SIDE * SIDE);
    ck_assert_uint_eq(summary.added + summary.removed, 0);
    ck_assert_double_eq_tol(summary.greatest_metres, 8.85, 0.1);
}
END_TEST

/* Enough airports that most of them wait on disk when one file has them backwards. */
static scene many_airports(bool backwards)
{
    enum {
        AIRPORTS = 400,
        NODES_EACH = 500,
        ROW = 32
    };
    char *rows = malloc((size_t)AIRPORTS * (NODES_EACH + 3) * ROW), *next = rows;
    REQUIRE(rows);
    for (int i = 0; i < AIRPORTS; i++) {
        int number = backwards ? AIRPORTS - 1 - i : i;
        next += sprintf(next, "1 0 0 0 A%d\n120\n", number);
        for (int node = 0; node < NODES_EACH; node++)
            next += sprintf(next, "111 10.%03d 20.%04d\n", number, node);
        next +=
            sprintf(next, "115 10.%03d%s 20.1\n", number, backwards && number == 190 ? "01" : "");
    }
    scene made = apt_scene(rows);
    free(rows);
    return made;
}

START_TEST(airports_may_come_in_any_order)
{
    listing list = compare(many_airports(false), many_airports(true), 0);
    ck_assert_str_eq(list.text, "~line 1106");
}
END_TEST

static bool look_and_stop(void *user, const xpsc_change *change)
{
    ++*(int *)user;
    REQUIRE(change->kind == XPSC_FEATURE_LINE && xpsc_text_is(change->airport, "TEST"));
    REQUIRE(xpsc_text_is(change->after->name, "L") && change->after->line == 5);
    REQUIRE(change->before->path_count == 1 && change->before->paths->points[1].x == 20.002);
    REQUIRE(change->after->path_count == 1 && change->after->paths->points[1].x == 20.003);
    REQUIRE(xpsc_text_is(change->fields->before, "1") &&
            xpsc_text_is(change->fields->after, "2 102"));
    return false;
}

START_TEST(the_callback_sees_both_sides_and_can_stop)
{
    scene before = apt_scene(STRAIGHT),
          after = apt_scene(LINE "111 10 20 102 2 / 115 10 20.003 / " OTHER);
    xpsc_source *a = scene_source(NULL, "a", before), *b = scene_source(NULL, "b", after);
    int calls = 0;
    ASSERT_OK(xpsc_diff(a, b, NULL, look_and_stop, &calls, NULL, &test_error));
    ck_assert_int_eq(calls, 1);
    xpsc_source_free(a);
    xpsc_source_free(b);
    free(before.bytes);
    free(after.bytes);
}
END_TEST

START_TEST(bad_arguments_are_refused)
{
    scene apt = apt_scene(AIRPORT OTHER), tile = tile_scene(BOUNDS);
    xpsc_source *a = scene_source(NULL, "a", apt), *b = scene_source(NULL, "b", tile);
    const double tolerances[] = {-1, NAN, INFINITY};
    for (size_t i = 0; i < COUNT_OF(tolerances); i++) {
        xpsc_diff_options options = {.size = sizeof options, .tolerance = tolerances[i]};
        ASSERT_FAILS(xpsc_diff(a, NULL, &options, NULL, NULL, NULL, &test_error), XPSC_E_ARGUMENT,
                     NULL);
    }
    ASSERT_FAILS(xpsc_diff(a, a, NULL, NULL, NULL, NULL, &test_error), XPSC_E_ARGUMENT, NULL);
    ASSERT_FAILS(xpsc_diff(a, b, NULL, NULL, NULL, NULL, &test_error), XPSC_E_FORMAT,
                 "different-formats");

    xpsc_diff_summary summary = {.size = sizeof summary};
    ASSERT_OK(xpsc_diff(a, NULL, NULL, NULL, NULL, &summary, &test_error));
    ck_assert_uint_eq(summary.removed, 2);
    xpsc_source_free(a);
    xpsc_source_free(b);
    free(apt.bytes);
    free(tile.bytes);
}
END_TEST

TCase *changes_case(void)
{
    TCase *tests = tcase_create("changes");
    tcase_add_loop_test(tests, airports_are_compared, 0, COUNT_OF(airports));
    tcase_add_loop_test(tests, tiles_are_compared, 0, COUNT_OF(tiles));
    tcase_add_test(tests, airports_may_come_in_any_order);
    tcase_add_test(tests, the_callback_sees_both_sides_and_can_stop);
    tcase_add_test(tests, bad_arguments_are_refused);
    tcase_add_test(tests, a_crowd_that_moved_is_paired_across_belts);
    return tests;
}

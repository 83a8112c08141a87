/* In random scenery, each edit that X-Plane would notice is one change, and no other is any. */
#include "cases.h"
#include "support/scenes.h"

#include <stdarg.h>
#include <stdio.h>

#define ROUNDS 12
#define ITEMS 7

/* The same seed gives the same scenery, whatever the edit and the spelling. */
typedef struct maker {
    test_random random;
    int edit, target; /* The edit is made to item number `target`, from 1, of its kind. */
    bool respelled;
    char text[16384];
    size_t size;
} maker;

static void put(maker *m, const char *format, ...) __attribute__((format(printf, 2, 3)));
static void put(maker *m, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    m->size += (size_t)vsnprintf(m->text + m->size, sizeof m->text - m->size, format, arguments);
    va_end(arguments);
    REQUIRE(m->size < sizeof m->text);
}

/* 1 if this edit is made to this item. */
static int is(const maker *m, int edit, int item)
{
    return m->edit == edit && item == m->target;
}

/* A random number below `count`, which the edit raises by one. */
static int value(maker *m, uint32_t count, int edit, int item)
{
    return (int)random_below(&m->random, count) + is(m, edit, item);
}

/* The item that is written in place `i`: the target goes last. */
static int in_turn(const maker *m, int edit, int i)
{
    return m->edit != edit || i < m->target ? i : i == ITEMS ? m->target : i + 1;
}

enum {
    NO_EDIT,
    OBJECT_PLACE,
    OBJECT_HEADING,
    OBJECT_ART,
    OBJECT_LEVEL,
    OBJECT_FILTER,
    OBJECT_HEIGHT,
    FACADE_HEIGHT,
    FACADE_WALL,
    FACADE_CHOICE,
    FACADE_START,
    FACADE_DIRECTION,
    IMAGE_TEXTURE,
    IMAGE_ORDER,
    EXCLUSION_PLACE,
    EXCLUSION_FILTER,
    ROAD_TYPE,
    ROAD_LEVEL,
    ROAD_CURVE,
    TILE_EDITS
};

/* Objects of odd art load at level 3, and the others always. Respelling swaps each pair. */
static void put_objects(maker *m)
{
    put(m, "PROPERTY sim/require_object 3/0 / PROPERTY sim/require_object 1/4 / ");
    for (int i = 0; i < 8; i++)
        put(m, "OBJECT_DEF art%s%d.obj / ", m->respelled ? "\\" : "/", (i ^ m->respelled) % 4);
    for (int i = 1; i <= ITEMS; i++) {
        int art = value(m, 3, OBJECT_ART, i), level = value(m, 2, OBJECT_LEVEL, i) % 2;
        put(m, "FILTER %d / ", (value(m, 2, OBJECT_FILTER, i) % 2) ^ m->respelled);
        put(m, "OBJECT_AGL %d 20.%d%03d 10.5 ", (art + 4 * level) ^ m->respelled, i,
            value(m, 900, OBJECT_PLACE, i));
        put(m, "%d ", value(m, 50, OBJECT_HEIGHT, i));
        put(m, "%d / ", value(m, 350, OBJECT_HEADING, i));
    }
    put(m, "FILTER -1 / ");
}

static void put_facades(maker *m)
{
    for (int i = 1; i <= ITEMS; i++) {
        bool walls = !is(m, FACADE_CHOICE, i);
        int wall = value(m, 5, FACADE_WALL, i) * (m->edit != FACADE_CHOICE);
        put(m, "BEGIN_POLYGON 0 %d %d / BEGIN_WINDING / ", value(m, 90, FACADE_HEIGHT, i),
            2 + walls);
        for (int k = 0; k < 4; k++) {
            int corner =
                is(m, FACADE_DIRECTION, i) ? (4 - k) % 4 : (k + is(m, FACADE_START, i)) % 4;
            put(m, "POLYGON_POINT 20.%d00%d 10.200%d %s / ", i, corner == 1 || corner == 2,
                corner / 2,
                !walls   ? ""
                : corner ? "0"
                         : (const char *[]){"0", "1", "2", "3", "4", "5"}[wall]);
        }
        put(m, "END_WINDING / END_POLYGON / ");
    }
}

static scene make_tile(maker m)
{
    put(&m, "HEIGHTS 1 0 / " BOUNDS NETWORK "POLYGON_DEF a.fac / POLYGON_DEF a.pol / %s",
        m.respelled ? "PROPERTY sim/planet earth / PROPERTY sim/creation_agent me / " : "");
    for (int filter = 0; filter < 2; filter++) {
        put(&m, "PROPERTY sim/filter/aptid AP%d / ", filter ^ m.respelled);
        for (int i = 1; i <= ITEMS; i++)
            if ((i + is(&m, EXCLUSION_FILTER, i)) % 2 == (filter ^ m.respelled))
                put(&m,
                    m.respelled ? "PROPERTY sim/exclude_obj 20.%d000/ 10.10/ 20.%d10%d00/ 10.2 / "
                                : "PROPERTY sim/exclude_obj 20.%d/10.1/20.%d10%d/10.2 / ",
                    i, i, is(&m, EXCLUSION_PLACE, i));
    }
    put_objects(&m);
    put_facades(&m);
    for (int k = 1; k <= ITEMS; k++) {
        int i = in_turn(&m, IMAGE_ORDER, k);
        put(&m,
            POLYGON("1 65535 4", WINDING(POINT("20.3 10.3 0.%d%d 0") POINT("20.31%d 10.3 1 0")
                                             POINT("20.31 10.31 1 1"))),
            i, is(&m, IMAGE_TEXTURE, i), i);
    }
    for (int i = 1; i <= ITEMS; i++) {
        put(&m, "BEGIN_SEGMENT 0 %d %d ", value(&m, 99, ROAD_TYPE, i), 2 * i - m.respelled);
        put(&m, "20.%d 10.7 %d / ", i, value(&m, 4, ROAD_LEVEL, i));
        put(&m, "SHAPE_POINT 20.%d 10.71 %d / END_SEGMENT %d 20.%d1 10.71 0 / ", i,
            value(&m, 2, ROAD_CURVE, i) % 2, 2 * i - !m.respelled, i);
    }
    return tile_scene(m.text);
}

enum {
    PAVEMENT_SURFACE = 1,
    PAVEMENT_CONTROL,
    PAVEMENT_STYLE,
    PAVEMENT_ORDER,
    START_ROW,
    START_AIRCRAFT,
    START_SIZE,
    NODE_PLACE,
    EDGE_DIRECTION,
    EDGE_ZONE,
    FLOW_WIND,
    FLOW_ORDER,
    FREQUENCY,
    SIGN_TEXT,
    AIRPORT_EDITS
};

static void put_pavements(maker *m)
{
    uint64_t seed = m->random.state;
    for (int k = 1; k <= ITEMS; k++) {
        int i = in_turn(m, PAVEMENT_ORDER, k);
        m->random.state = seed + (uint64_t)i;
        put(m, "110 %d 0.25 0 P%d / ", 20 + value(m, 9, PAVEMENT_SURFACE, i), i);
        put(m, "111 10 20 %d / ", 1 + value(m, 8, PAVEMENT_STYLE, i));
        int control = 100 + value(m, 800, PAVEMENT_CONTROL, i);
        if (m->respelled)
            put(m,
                "117 10 20 / 117 9.9999 20.001%03d / 111 10 20.002 / 117 10.0001 20.002%03d / 117 "
                "10.001 20.001 / ",
                control, 1000 - control);
        else
            put(m, "112 10 20.002 10.0001 20.002%03d / ", 1000 - control);
        put(m, "113 10.001 20.001 / ");
    }
    m->random.state = seed;
}

static scene make_airport(maker m)
{
    int shift = m.respelled ? 100 : 0;
    put(&m, AIRPORT "%s", m.respelled ? "# A note /  / " : "");
    put_pavements(&m);
    for (int i = 1; i <= ITEMS; i++) {
        if (is(&m, START_ROW, i))
            put(&m, "15 10.01 20.00%d 90 S / ", i);
        else
            put(&m, "1300 10.01 20.00%d 90%s gate %s%s S / ", i, m.respelled ? ".00" : "",
                m.respelled ? "props|jets" : "jets|props",
                is(&m, START_AIRCRAFT, i) ? "|heavy" : "");
        put(&m, "1301 %c airline %s / ", 'A' + value(&m, 5, START_SIZE, i),
            m.respelled ? "dlh  baw" : "baw dlh");
        put(&m, "1055 %d A%d / ", 118000 + 25 * value(&m, 99, FREQUENCY, i), i);
        put(&m, "20 10.02 20.00%d 0 0 2 {@Y}%d / ", i, value(&m, 99, SIGN_TEXT, i));
    }
    for (int i = 0; i <= ITEMS + 1; i++)
        put(&m, "1201 10.030%02d 20.00%d both %d / ", value(&m, 50, NODE_PLACE, i), i, i + shift);
    for (int i = 0; i <= ITEMS; i++)
        put(&m, "1202 %d %d %s taxiway / 1204 %s %s / ", i + shift, i + 1 + shift,
            is(&m, EDGE_DIRECTION, i) ? "oneway" : "twoway",
            is(&m, EDGE_ZONE, i) ? "ils" : "arrival", m.respelled ? "27,09" : "09,27");
    for (int k = 1; k <= ITEMS; k++) {
        int i = in_turn(&m, FLOW_ORDER, k);
        put(&m, "1000 F%d / 1001 TEST 0 %d 20 / ", i, 10 * i + is(&m, FLOW_WIND, i));
    }
    return apt_scene(m.text);
}

/* The same values in other pools and commands. */
static scene optimised(scene original)
{
    scene made;
    xpsc_source *source = scene_source(NULL, "original", original);
    xpsc_sink *sink = memory_sink(NULL);
    ASSERT_OK(xpsc_optimize(source, sink, NULL, NULL, &test_error));
    made.bytes = sink_result(sink, &made.size);
    xpsc_source_free(source);
    free(original.bytes);
    return made;
}

static void expect_changes(scene (*make)(maker), int edit)
{
    for (uint64_t seed = 1; seed <= ROUNDS; seed++) {
        maker before = {.random = {seed}, .edit = edit}, after = before;
        after.target = 1 + (int)random_below(&(test_random){seed}, ITEMS - 1);
        after.respelled = !edit || seed % 2;
        before.target = ITEMS + 2;
        scene scenes[2] = {make(before), seed % 4 == 1 ? optimised(make(after)) : make(after)};
        xpsc_source *a = scene_source(NULL, "a", scenes[0]),
                    *b = scene_source(NULL, "b", scenes[1]);
        xpsc_diff_summary found = {.size = sizeof found};
        ASSERT_OK(xpsc_diff(a, b, NULL, NULL, NULL, &found, &test_error));
        ck_assert_msg(found.added + found.removed == 0 && found.changed == (edit != NO_EDIT),
                      "edit %d, seed %d: %d added, %d removed, %d changed", edit, (int)seed,
                      (int)found.added, (int)found.removed, (int)found.changed);
        xpsc_source_free(a);
        xpsc_source_free(b);
        free(scenes[0].bytes);
        free(scenes[1].bytes);
    }
}

START_TEST(one_edit_of_a_tile_is_one_change)
{
    expect_changes(make_tile, _i);
}
END_TEST

START_TEST(one_edit_of_an_airport_is_one_change)
{
    expect_changes(make_airport, _i);
}
END_TEST

TCase *noticed_case(void)
{
    TCase *tests = tcase_create("noticed");
    tcase_add_loop_test(tests, one_edit_of_a_tile_is_one_change, NO_EDIT, TILE_EDITS);
    tcase_add_loop_test(tests, one_edit_of_an_airport_is_one_change, NO_EDIT, AIRPORT_EDITS);
    return tests;
}

/* Faults in the readers of scenery_packs.ini and library.txt, and in whole installations. */
#include "cases.h"

#include "packs/ini.h"
#include "packs/library.h"
#include "support/installations.h"
#include "trial.h"
#include <time.h>

static void make_installation(void)
{
    enter_scratch_root();
    put_file("XP/" CUSTOM "scenery_packs.ini", input_bytes(PACKS_INI).data);
    put_file("XP/" CUSTOM "Field" APT_DAT, "I\n1200\n1 0 0 0 AAAA A\n1300 1 2 0 gate jets A\n99\n");
    put_file("XP/Global Scenery/Global Airports" APT_DAT,
             "I\n1200\n1 0 0 0 AAAA A\n1300 1 2 0 gate jets B\n99\n");
    put_file("XP/Elsewhere/library.txt", input_bytes(LIBRARY).data);
    put_file("XP/Elsewhere/a.obj", "TEXTURE gone.png\n");
    put_file("XP/Elsewhere/spare.obj", "");
    put_tile("XP/" CUSTOM "Field", true, "v/a.obj v/b.obj lib/c.obj objects/d.obj");
    put_tile("XP/" CUSTOM "Mesh", false, "");
    put_tile("XP/" CUSTOM "New", true, "");
    /* Files younger than this are kept out of the cache. */
    nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL);
}

static xpsc_status read_ini(trial *on)
{
    xpi_ini ini = {0};
    xpsc_status status = xpi_ini_read(on->context, on->sources[0], &ini, on->err);
    for (size_t i = 0; i < ini.lines.count && status == XPSC_OK; i++)
        status = note(on, ini.lines.items[i].text.data, ini.lines.items[i].text.size);
    xpi_ini_free(on->context, &ini);
    return status;
}

static xpsc_status note_export(void *on, const xpi_export *entry, xpsc_error *err)
{
    (void)err;
    return note(on, entry->name.data, entry->name.size);
}

static xpsc_status read_library(trial *on)
{
    xpi_arena arena = {0};
    xpsc_status status =
        xpi_library_read(on->context, on->sources[0], &arena, note_export, on, on->err);
    xpi_arena_free(on->context, &arena);
    return status;
}

static void note_resource(void *on, const xpsc_resource *resource)
{
    note(on, resource->name.data, resource->name.size); /* The sink keeps a failure. */
}

static xpsc_status ask_everything(trial *on, xpsc_installation *installation)
{
    const xpsc_pack_airport *listed;
    const xpsc_pack_tile *const *layers;
    xpsc_airport *airport;
    size_t count;
    for (size_t rank = 0; rank < xpsc_installation_pack_count(installation); rank++) {
        xpsc_pack_contents contents = {.size = sizeof contents};
        TRY(xpsc_installation_contents(installation, xpsc_installation_pack(installation, rank),
                                       &contents, on->err));
        TRY(note(on, &contents.airports, 4 * sizeof contents.airports));
    }
    TRY(xpsc_installation_nearest(installation, (xpsc_point){0, 0}, 1, &listed, NULL, &count,
                                  on->err));
    TRY(xpsc_installation_read_airport(installation, listed, &airport, on->err));
    xpsc_airport_free(airport);
    TRY(note(on, listed->path, strlen(listed->path)));
    TRY(xpsc_installation_tile(installation, -9, 47, &layers, &count, on->err));
    TRY(xpsc_installation_resolve(installation, layers[0], xpsc_text_of("v/a.obj"), true,
                                  note_resource, on, on->err));
    on->spoils = true;
    return xpsc_installation_write_sorted(installation, on->sink, NULL, NULL, on->err);
}

static xpsc_status ask(trial *on)
{
    xpsc_installation_options options = {.size = sizeof options,
                                         .cache = on->variant ? "cache" : NULL};
    xpsc_installation *installation;
    /* Made first, so that every run meets the same cache. */
    if (on->variant) {
        trial filling = {.sink = memory_sink(NULL), .err = &test_error};
        REQUIRE(xpsc_installation_open(NULL, "XP", &options, &installation, NULL) == XPSC_OK);
        REQUIRE(ask_everything(&filling, installation) == XPSC_OK);
        xpsc_installation_free(installation);
        xpsc_sink_free(filling.sink);
    }
    TRY(xpsc_installation_open(on->context, "XP", &options, &installation, on->err));
    xpsc_status status = ask_everything(on, installation);
    xpsc_installation_free(installation);
    return status;
}

static xpsc_status check_packs(trial *on)
{
    xpsc_installation_options around = {.size = sizeof around, .xplane = on->variant ? "XP" : NULL};
    xpsc_check_packs_options options = {
        .size = sizeof options, .installation = &around, .unused = true};
    xpsc_pack_verdict total = {.size = sizeof total};
    TRY(xpsc_check_packs(on->context, on->variant ? "XP/" CUSTOM "Field" : "XP", &options, &total,
                         on->err));
    return note(on, &total.files, 3 * sizeof total.files);
}

static const operation operations[] = {
    {"read an ini", read_ini, {PACKS_INI}, 0, 0},
    {"read a library", read_library, {LIBRARY}, 0, 0},
    {"ask an installation", ask, {NO_INPUT}, 0, 0},
    {"ask an installation with a cache", ask, {NO_INPUT}, 1, 0},
    {"check an installation", check_packs, {NO_INPUT}, 0, 0},
    {"check a pack in an installation", check_packs, {NO_INPUT}, 1, 0},
};

START_TEST(every_fault)
{
    inject_faults(&operations[_i]);
}
END_TEST

TCase *packs_case(void)
{
    TCase *tests = tcase_create("packs");
    tcase_add_checked_fixture(tests, make_installation, leave_scratch_root);
    tcase_add_loop_test(tests, every_fault, 0, COUNT_OF(operations));
    return tests;
}

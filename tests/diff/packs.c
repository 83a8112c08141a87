/* Comparing packs from a program: stopping early, and running out of memory. */
#include "cases.h"
#include "support/scenes.h"

#include <stdio.h>

typedef struct budget {
    long allowed, held;
} budget;

static void *resize(void *user, void *block, size_t size)
{
    budget *b = user;
    if (b->allowed-- == 0)
        return NULL;
    b->held += !block;
    return realloc(block, size);
}

static void release(void *user, void *block)
{
    ((budget *)user)->held--;
    free(block);
}

static void put_file(const char *folder, const char *name, scene content)
{
    char path[4096];
    xpsc_sink *sink;
    snprintf(path, sizeof path, "%s/%s", folder, name);
    ASSERT_OK(xpsc_sink_create(NULL, path, XPSC_EXISTING_REFUSE, &sink, &test_error));
    ASSERT_OK(xpsc_sink_write(sink, content.bytes, content.size, &test_error));
    ASSERT_OK(xpsc_sink_commit(sink, &test_error));
    xpsc_sink_free(sink);
    free(content.bytes);
}

static bool stop(void *user, const xpsc_change *change)
{
    (void)user;
    ck_assert_str_eq(change->file, "apt.dat");
    return false;
}

START_TEST(a_comparison_of_packs_ends_cleanly)
{
    char *before = scratch_folder(), *after = scratch_folder();
    put_file(before, "apt.dat", apt_scene(AIRPORT "19 10 20 1"));
    put_file(after, "apt.dat", apt_scene(AIRPORT "19 10 20 0"));
    put_file(before, "hut.obj", bare_scene("hut"));
    put_file(after, "hut.obj", bare_scene("hat"));
    xpsc_diff_summary found = {.size = sizeof found};
    ASSERT_OK(xpsc_diff_packs(NULL, before, after, NULL, stop, NULL, &found, &test_error));
    ck_assert_uint_eq(found.changed, 1);

    xpsc_status status = XPSC_E_MEMORY;
    for (long allowed = 1; status == XPSC_E_MEMORY; allowed++) {
        budget b = {allowed, 0};
        xpsc_context *context;
        ASSERT_OK(xpsc_context_new(&(xpsc_allocator){resize, release, &b}, &context));
        status = xpsc_diff_packs(context, before, after, NULL, NULL, NULL, &found, &test_error);
        xpsc_context_free(context);
        REQUIRE(b.held == 0 && (status == XPSC_OK) == (b.allowed >= 0));
    }
    ck_assert_uint_eq(found.changed, 2);
    remove_scratch_folder(before);
    remove_scratch_folder(after);
}
END_TEST

TCase *packs_case(void)
{
    TCase *tests = tcase_create("packs");
    tcase_add_test(tests, a_comparison_of_packs_ends_cleanly);
    return tests;
}

/* A file is written whole or not at all. Signals and a full disk are in tests/cli/in-place.sh. */
#include "cases.h"

#include <sys/stat.h>
#include <unistd.h>

static char *folder;
static char home[4096];

static void enter_folder(void)
{
    folder = scratch_folder();
    REQUIRE(getcwd(home, sizeof home) && chdir(folder) == 0);
}

static void leave_folder(void)
{
    REQUIRE(chdir(home) == 0);
    remove_scratch_folder(folder);
}

static xpsc_sink *begin(const char *path, xpsc_existing existing, const char *text)
{
    xpsc_sink *sink;
    ASSERT_OK(xpsc_sink_create(NULL, path, existing, &sink, &test_error));
    ASSERT_OK(xpsc_sink_write(sink, text, strlen(text), &test_error));
    return sink;
}

static void save(const char *path, xpsc_existing existing, const char *text)
{
    xpsc_sink *sink = begin(path, existing, text);
    ASSERT_OK(xpsc_sink_commit(sink, &test_error));
    xpsc_sink_free(sink);
}

static xpsc_status refusal(const char *path, xpsc_existing existing)
{
    xpsc_sink *sink;
    xpsc_status status = xpsc_sink_create(NULL, path, existing, &sink, &test_error);
    ck_assert_ptr_null(sink);
    return status;
}

static bool holds(const char *path, const char *expected)
{
    xpsc_source *source;
    char text[64];
    size_t size;
    ASSERT_OK(xpsc_source_open(NULL, path, &source, &test_error));
    ASSERT_OK(xpsc_source_read(source, text, sizeof text, &size, &test_error));
    xpsc_source_free(source);
    return xpsc_text_is((xpsc_text){text, size}, expected);
}

static unsigned permissions(const char *path)
{
    struct stat status;
    REQUIRE(stat(path, &status) == 0);
    return status.st_mode & 0777;
}

START_TEST(an_abandoned_file_changes_nothing)
{
    xpsc_sink_free(begin("a", XPSC_EXISTING_REFUSE, "lost"));
    ck_assert_uint_eq(empty_folder("."), 0);
    save("a", XPSC_EXISTING_REFUSE, "old");
    xpsc_sink_free(begin("a", XPSC_EXISTING_BACK_UP, "lost"));
    ck_assert(holds("a", "old"));
    ck_assert_uint_eq(empty_folder("."), 1);
}
END_TEST

START_TEST(backups)
{
    save("a", XPSC_EXISTING_BACK_UP, "first");
    ASSERT_FAILS(refusal("a", XPSC_EXISTING_REFUSE), XPSC_E_EXISTS, "output-exists");
    save("a", XPSC_EXISTING_BACK_UP, "second");
    ASSERT_FAILS(refusal("a", XPSC_EXISTING_BACK_UP), XPSC_E_EXISTS, "backup-exists");
    ck_assert(holds("a", "second") && holds("a.bak", "first"));
    save("a", XPSC_EXISTING_BACK_UP_OVER, "third");
    save("a", XPSC_EXISTING_REPLACE, "fourth");
    ck_assert(holds("a", "fourth") && holds("a.bak", "second"));
    ck_assert_uint_eq(empty_folder("."), 2);
}
END_TEST

START_TEST(a_name_taken_meanwhile_is_not_overwritten)
{
    const char *taken = _i ? "a.bak" : "a";
    if (_i)
        save("a", XPSC_EXISTING_REFUSE, "old");
    xpsc_sink *sink = begin("a", _i ? XPSC_EXISTING_BACK_UP : XPSC_EXISTING_REFUSE, "ours");
    save(taken, XPSC_EXISTING_REFUSE, "theirs");
    ASSERT_FAILS(xpsc_sink_commit(sink, &test_error), XPSC_E_EXISTS, NULL);
    xpsc_sink_free(sink);
    ck_assert(holds(taken, "theirs") && (!_i || holds("a", "old")));
    ck_assert_uint_eq(empty_folder("."), 1 + _i);
}
END_TEST

START_TEST(the_oldest_backup_stays)
{
    static const char *const texts[] = {"first", "second", "second", "third"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        save("a", XPSC_EXISTING_BACK_UP_NEXT, texts[i]);
    ck_assert(holds("a", "third") && holds("a.bak", "first") && holds("a.bak.2", "second"));
    ck_assert_uint_eq(empty_folder("."), 3);
}
END_TEST

/* As an editor might: at once, in the same file and to the same length. */
static void write_over(const char *path, const char *text)
{
    FILE *file = fopen(path, "r+b");
    REQUIRE(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

START_TEST(a_changed_input_is_not_overwritten)
{
    xpsc_source *source;
    save("a", XPSC_EXISTING_REFUSE, "first");
    ASSERT_OK(xpsc_source_open(NULL, "a", &source, &test_error));
    xpsc_sink *sink = begin("./a", XPSC_EXISTING_BACK_UP_NEXT, "ours");
    xpsc_sink *elsewhere = begin("b", XPSC_EXISTING_REPLACE, "ours");
    ASSERT_OK(xpsc_sink_guard(sink, source, &test_error));
    ASSERT_OK(xpsc_sink_guard(elsewhere, source, &test_error));
    xpsc_source_free(source);
    if (_i)
        write_over("a", "newer");
    else
        save("a", XPSC_EXISTING_REPLACE, "newer");
    ASSERT_FAILS(xpsc_sink_commit(sink, &test_error), XPSC_E_EXISTS, "input-changed");
    ASSERT_OK(xpsc_sink_commit(elsewhere, &test_error));
    xpsc_sink_free(sink);
    xpsc_sink_free(elsewhere);
    ck_assert(holds("a", "newer"));
    ck_assert_uint_eq(empty_folder("."), 2);
}
END_TEST

START_TEST(a_resting_source_notices_a_change)
{
    xpsc_source *source;
    char text[16];
    size_t size;
    save("a", XPSC_EXISTING_REFUSE, "more than a magic number");
    ASSERT_OK(xpsc_source_open(NULL, "a", &source, &test_error));
    xpsc_source_rest(source);
    ASSERT_OK(xpsc_source_read(source, text, 11, &size, &test_error));
    ck_assert_mem_eq(text, "more than a", 11);
    save("a", XPSC_EXISTING_REPLACE, "another text altogether");
    ASSERT_FAILS(xpsc_source_read(source, text, sizeof text, &size, &test_error), XPSC_E_EXISTS,
                 "input-changed");
    xpsc_source_free(source);
}
END_TEST

START_TEST(permissions_and_links_survive)
{
    char target[8];
    mode_t mask = umask(027);
    REQUIRE(symlink("a", "link") == 0);
    save("link", XPSC_EXISTING_REFUSE, "old");
    ck_assert_uint_eq(permissions("a"), 0640);
    REQUIRE(chmod("a", 0604) == 0);
    save("link", XPSC_EXISTING_BACK_UP, "new");
    ck_assert(holds("a", "new") && holds("link.bak", "old"));
    ck_assert_int_eq(readlink("link", target, sizeof target), 1);
    ck_assert_uint_eq(permissions("a"), 0604);
    umask(mask);
}
END_TEST

START_TEST(places_that_take_no_file)
{
    char long_name[5000] = {0};
    memset(long_name, 'a', sizeof long_name - 1);
    REQUIRE(symlink("loop", "loop") == 0);
    const char *const paths[] = {"", ".", "absent/a", "loop", long_name};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        ASSERT_FAILS(refusal(paths[i], XPSC_EXISTING_REPLACE), XPSC_E_IO, NULL);
    ck_assert_uint_eq(empty_folder("."), 1);
}
END_TEST

TCase *replacement_case(void)
{
    TCase *tests = tcase_create("replacement");
    tcase_add_checked_fixture(tests, enter_folder, leave_folder);
    tcase_add_test(tests, an_abandoned_file_changes_nothing);
    tcase_add_test(tests, backups);
    tcase_add_loop_test(tests, a_name_taken_meanwhile_is_not_overwritten, 0, 2);
    tcase_add_test(tests, the_oldest_backup_stays);
    tcase_add_loop_test(tests, a_changed_input_is_not_overwritten, 0, 2);
    tcase_add_test(tests, a_resting_source_notices_a_change);
    tcase_add_test(tests, permissions_and_links_survive);
    tcase_add_test(tests, places_that_take_no_file);
    return tests;
}

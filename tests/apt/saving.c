/* A document's save loses nobody's edit, and hands no row to a neighbour. */
#include "texts.h"

#include <stdio.h>

#define TWO "I\n1200\n1 0 0 0 AAAA First\n19 1 2 1 Sock\n1 0 0 0 BBBB Second\n19 3 4 1 Sock\n99\n"

static char path[1024];

static void write_file(const char *text)
{
    FILE *file = fopen(path, "wb");
    REQUIRE(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static void expect_file(const char *expected)
{
    char text[256] = "";
    FILE *file = fopen(path, "rb");
    REQUIRE(file && fread(text, 1, sizeof text - 1, file) > 0 && fclose(file) == 0);
    ck_assert_str_eq(text, expected);
}

typedef struct editor {
    xpsc_source *source;
    xpsc_apt_document *document;
    xpsc_sink *sink;
} editor;

static editor without_sock(const char *id)
{
    editor made = {0};
    ASSERT_OK(xpsc_source_open(NULL, path, &made.source, &test_error));
    ASSERT_OK(xpsc_apt_document_load(made.source, id, &made.document, &test_error));
    ASSERT_OK(xpsc_apt_document_remove(made.document, 1, &test_error));
    ASSERT_OK(xpsc_sink_create(NULL, path, XPSC_EXISTING_REPLACE, &made.sink, &test_error));
    return made;
}

/* Windows cannot replace a file that is open, so the source goes before the commit. */
static xpsc_status save_and_close(editor *work)
{
    xpsc_status status = xpsc_apt_document_save(work->document, work->sink, &test_error);
    xpsc_apt_document_free(work->document);
    xpsc_source_free(work->source);
    return status;
}

static char *folder_with_file(void)
{
    char *folder = scratch_folder();
    snprintf(path, sizeof path, "%s/apt.dat", folder);
    write_file(TWO);
    return folder;
}

START_TEST(a_file_that_was_rewritten_is_not_spliced)
{
    /* The second has the old size. */
    const char *newer =
        _i ? "I\n1200\n1 0 0 0 AAAA Fi\n19 1 2 1 Sock\n1 0 0 0 BBBB Secondary\n19 3 4 1 Sock\n99\n"
           : "I\n1200 By someone else\n" TWO;
    char *folder = folder_with_file();
    editor work = without_sock("BBBB");
    xpsc_sink *elsewhere = memory_sink(NULL);
    write_file(newer);
    ASSERT_FAILS(xpsc_apt_document_save(work.document, elsewhere, &test_error), XPSC_E_DATA,
                 "input-changed");
    ASSERT_FAILS(save_and_close(&work), XPSC_E_DATA, "input-changed");
    ASSERT_FAILS(xpsc_sink_commit(work.sink, &test_error), XPSC_E_DATA, "input-changed");
    xpsc_sink_free(work.sink);
    xpsc_sink_free(elsewhere);
    expect_file(newer);
    remove_scratch_folder(folder);
}
END_TEST

START_TEST(a_second_document_does_not_revert_the_first)
{
    char *folder = folder_with_file();
    editor first = without_sock("AAAA"), second = without_sock("BBBB");
    ASSERT_OK(save_and_close(&first));
    ASSERT_OK(save_and_close(&second));
    ASSERT_OK(xpsc_sink_commit(first.sink, &test_error));
    ASSERT_FAILS(xpsc_sink_commit(second.sink, &test_error), XPSC_E_EXISTS, "input-changed");
    xpsc_sink_free(first.sink);
    xpsc_sink_free(second.sink);
    expect_file("I\n1200\n1 0 0 0 AAAA First\n1 0 0 0 BBBB Second\n19 3 4 1 Sock\n99\n");
    remove_scratch_folder(folder);
}
END_TEST

#ifndef _WIN32
START_TEST(an_open_document_saves_again_until_another_does)
{
    char *folder = folder_with_file();
    editor first = without_sock("AAAA"), second = without_sock("BBBB");
    for (int round = 0; round < 2; round++) {
        ASSERT_OK(xpsc_apt_document_save(first.document, first.sink, &test_error));
        ASSERT_OK(xpsc_sink_commit(first.sink, &test_error));
        xpsc_sink_free(first.sink);
        xpsc_apt_document_undo(first.document);
        ASSERT_OK(xpsc_sink_create(NULL, path, XPSC_EXISTING_REPLACE, &first.sink, &test_error));
    }
    expect_file(TWO);
    ASSERT_FAILS(save_and_close(&second), XPSC_E_EXISTS, "input-changed");
    ASSERT_OK(save_and_close(&first));
    xpsc_sink_free(first.sink);
    xpsc_sink_free(second.sink);
    remove_scratch_folder(folder);
}
END_TEST
#endif

#define STANDS                                                                                     \
    HEAD "1300 1 1 90 tie_down props GA1\n1300 1 2 90 gate heavy Gate2\n1301 F airline uae\n"
#define EDGES                                                                                      \
    HEAD "1202 0 1 twoway taxiway_C A\n1202 1 2 twoway taxiway_C B\n1204 departure 09,27\n"

/* Each edit is a letter and an entry: remove, insert a stand or its use, set a stand or a windsock.
 */
static const struct {
    const char *text, *edits;
    bool refused;
} families[] = {
    {STANDS, "r2", true},
    {EDGES, "r2", true},
    {STANDS, "r2r1", true},
    {STANDS, "r2r2", false},
    {EDGES, "r2r2", false},
    {STANDS, "r1", false},
    {STANDS, "r2s2", false},
    {STANDS, "s3r2", false},
    {STANDS, "S2", false},
    {STANDS, "s3", true},
    {STANDS, "W2", true},
    {STANDS, "r2s3", true},
    {STANDS, "r2S1", true},
    {STANDS, "u4s4", false},
    {STANDS, "s4u5r4", true},
    {HEAD "15 1 1 90 A\n15 1 2 90 B\n1301 F airline\n", "S2", false},
    {HEAD "15 1 1 90 A\n15 1 2 90 B\n120\n111 1 2\n1301 F airline\n115 3 4\n", "r2", true},
    {HEAD "15 1 1 90 A\n15 1 2 90 B\n120\n111 1 2\n1301 F airline\n115 3 4\n", "r3r2", true},
    {HEAD "15 1 1 90 A\n120\n111 1 2\n15 1 2 90 B\n115 3 4\n1301 F airline\n", "r2", false},
};

START_TEST(a_child_never_passes_to_a_neighbour)
{
    const xpsc_apt_row stand = {.code = XPSC_APT_START,
                                .as.start = {.type = {"gate", 4}, .aircraft = {"jets", 4}}},
                       use = {.code = XPSC_APT_START_USE,
                              .as.start_use = {{"C", 1}, {"cargo", 5}, {"", 0}}},
                       sock = {.code = XPSC_APT_WINDSOCK};
    xpsc_source *source = source_of(NULL, families[_i].text);
    xpsc_sink *sink = memory_sink(NULL);
    xpsc_apt_document *document;
    ASSERT_OK(xpsc_apt_document_load(source, NULL, &document, &test_error));
    for (const char *edit = families[_i].edits; *edit; edit += 2) {
        size_t index = (size_t)(edit[1] - '0');
        const xpsc_apt_row *row = *edit == 'u' ? &use : *edit == 'W' ? &sock : &stand;
        ASSERT_OK(*edit == 'r'   ? xpsc_apt_document_remove(document, index, &test_error)
                  : *edit >= 'a' ? xpsc_apt_document_insert_row(document, index, row, &test_error)
                                 : xpsc_apt_document_set_row(document, index, row, &test_error));
    }
    if (families[_i].refused) {
        ASSERT_FAILS(xpsc_apt_document_save(document, sink, &test_error), XPSC_E_ARGUMENT,
                     "orphan-row");
        ASSERT_FAILS(xpsc_sink_commit(sink, &test_error), XPSC_E_ARGUMENT, "orphan-row");
    } else {
        ASSERT_OK(xpsc_apt_document_save(document, sink, &test_error));
    }
    xpsc_sink_free(sink);
    xpsc_apt_document_free(document);
    xpsc_source_free(source);
}
END_TEST

START_TEST(only_the_callers_rows_are_warned_of)
{
    xpsc_source *source = source_of(NULL, "I\n1000\n1 0 0 0 TEST\n# remark\n1400 1 2 0 gpu 0\n");
    xpsc_apt_document *document;
    test_log log;
    log_open(&log);
    ASSERT_OK(xpsc_apt_document_load(source, NULL, &document, &test_error));
    for (size_t index = 1; index <= 2; index++)
        ASSERT_OK(xpsc_apt_document_insert_row(
            document, index + 2, xpsc_apt_document_row(document, index), &test_error));
    xpsc_sink *sink = memory_sink(log.context);
    ASSERT_OK(xpsc_apt_document_save(document, sink, &test_error));
    ck_assert_str_eq(log.codes, "comment-row row-too-new");
    xpsc_sink_free(sink);
    xpsc_apt_document_free(document);
    xpsc_source_free(source);
    log_close(&log);
}
END_TEST

TCase *saving_case(void)
{
    TCase *tests = tcase_create("saving");
    tcase_add_loop_test(tests, a_file_that_was_rewritten_is_not_spliced, 0, 2);
    tcase_add_test(tests, a_second_document_does_not_revert_the_first);
#ifndef _WIN32
    tcase_add_test(tests, an_open_document_saves_again_until_another_does);
#endif
    tcase_add_loop_test(tests, a_child_never_passes_to_a_neighbour, 0, COUNT_OF(families));
    tcase_add_test(tests, only_the_callers_rows_are_warned_of);
    return tests;
}

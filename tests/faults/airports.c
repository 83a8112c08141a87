/* Faults while airports are listed, assembled and edited. */
#include "cases.h"

#include "trial.h"
#include <xpsc/apt_airport.h>

static xpsc_status list_and_assemble(trial *on)
{
    const xpsc_apt_listing *listing;
    xpsc_airport *airport;
    TRY(xpsc_apt_reader_new(on->sources[0], NULL, &on->apt_reader, on->err));
    TRY(xpsc_apt_next_airport(on->apt_reader, &listing, on->err));
    TRY(note(on, &listing->position, sizeof listing->position));
    TRY(xpsc_apt_seek(on->apt_reader, listing->offset, listing->line, on->err));
    TRY(xpsc_airport_read(on->apt_reader, &airport, on->err));
    const size_t counts[] = {airport->runway_count, airport->stand_count, airport->edge_count,
                             airport->feature_count, airport->row_count};
    xpsc_airport_free(airport);
    return note(on, counts, sizeof counts);
}

/* An edit that fails must leave as many entries as it found. */
#define EDIT(call)                                                                                 \
    do {                                                                                           \
        size_t before = xpsc_apt_document_count(document);                                         \
        xpsc_status edited = (call);                                                               \
        REQUIRE(edited == XPSC_OK || xpsc_apt_document_count(document) == before);                 \
        TRY(edited);                                                                               \
    } while (0)

static xpsc_status edit_and_undo(trial *on)
{
    static const xpsc_path_point points[] = {{.x = 1, .y = 2}, {.x = 1, .y = 3}};
    const xpsc_apt_document_options options = {
        .size = sizeof options, .version = 850, .raise_version = true};
    const xpsc_apt_row airport = {.code = 1, .as.airport = {.id = {"XNEW", 4}, .name = {"New", 3}}},
                       flow = {.code = XPSC_APT_FLOW}, time = {.code = XPSC_APT_FLOW_TIME};
    const xpsc_apt_feature line = {.size = sizeof line,
                                   .header.code = XPSC_APT_LINE,
                                   .paths = &(xpsc_path){points, 2, false},
                                   .path_count = 1};
    TRY(on->sources[0]
            ? xpsc_apt_document_open(on->sources[0], NULL, &options, &on->document, on->err)
            : xpsc_apt_document_new(on->context, &airport, &options, &on->document, on->err));
    xpsc_apt_document *document = on->document;
    EDIT(xpsc_apt_document_insert_feature(document, 1, &line, on->err));
    EDIT(xpsc_apt_document_insert_vertex(document, 1, 0, 0, 0.5, on->err));
    EDIT(xpsc_apt_document_move_vertex(document, 1, 0, 1, (xpsc_point){2, 2}, on->err));
    EDIT(xpsc_apt_document_delete_vertex(document, 1, 0, 0, on->err));
    EDIT(xpsc_apt_document_insert_row(document, 2, &flow, on->err));
    for (int i = 0; i < 20; i++)
        EDIT(xpsc_apt_document_insert_row(document, 3, &time, on->err));
    EDIT(xpsc_apt_document_remove_with_children(document, 2, on->err));
    REQUIRE(xpsc_apt_document_undo(document));
    on->spoils = true;
    return xpsc_apt_document_save(document, on->sink, on->err);
}

static const operation operations[] = {
    {"list and assemble", list_and_assemble, {APT}, 0, 0},
    {"edit and undo", edit_and_undo, {APT_OTHER}, 0, 0},
    {"edit a new document", edit_and_undo, {NO_INPUT}, 0, 0},
};

START_TEST(every_fault)
{
    inject_faults(&operations[_i]);
}
END_TEST

TCase *airports_case(void)
{
    TCase *tests = tcase_create("airports");
    tcase_add_loop_test(tests, every_fault, 0, COUNT_OF(operations));
    return tests;
}

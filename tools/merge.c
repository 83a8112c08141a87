/* xpsc merge: several apt.dat files, or tiles of one square, as one. */
#include "cli.h"

static int run_merge(cli *run)
{
    xpsc_dsf_read_options dsf;
    xpsc_merge_options options = {.size = sizeof options, .dsf = &dsf};
    xpsc_edit_summary summary = {.size = sizeof summary};
    xpsc_source **sources;
    xpsc_sink *sink = NULL;
    xpsc_error err;

    if (!cli_check_output(run) || !cli_tile_options(run, &dsf))
        return CLI_USAGE;
    xpsc_status status = cli_open_all(run, run->operand_count, &sources, &err);
    if (status == XPSC_OK)
        status = cli_create_output(run, sources[0], &sink, &err);
    if (status == XPSC_OK)
        status = xpsc_merge(sources, run->operand_count, sink, &options, &summary, &err);
    status = cli_finish(status, NULL, sink, &err);
    cli_close_all(sources);
    if (status != XPSC_OK)
        return cli_fail(run, &err);
    cli_note_edit(run, &summary);
    return CLI_DONE;
}

const cli_command cli_merge_command = {
    .name = "merge",
    .summary = "join apt.dat files, or tiles of one square",
    .usage = "IN... -o OUT",
    .description =
        "Joins the files in the order given, and moves no point. Of airports with one ID\n"
        "the first wins, as in X-Plane, with a warning. In tiles, definitions, airport\n"
        "filters and junctions are renumbered, and all exclusions are kept.",
    .options =
        (const cli_option[]){
            CLI_OPTIONS_OUTPUT,
            CLI_OPTION_COMPRESS,
            CLI_OPTIONS_TILE,
            {0},
        },
    .examples = "xpsc merge mine.dat world.dat -o apt.dat\n"
                "xpsc merge airport/+47-009.dsf roads/+47-009.dsf -o +47-009.dsf",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .run = run_merge,
};

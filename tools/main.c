/* The xpsc command: choose a subcommand, set up its context, run it. */
#include "dsftool.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

static const cli_command *const commands[] = {
#define COMMAND(name) &cli_##name##_command,
#include "commands.def"
#undef COMMAND
    NULL,
};

static const cli_command *find_command(const char *name)
{
    for (const cli_command *const *command = commands; *command; command++)
        if (strcmp((*command)->name, name) == 0)
            return *command;
    return NULL;
}

/* A whole number with an optional K, M or G, each 1024 times the last. */
static bool parse_size(const char *text, uint64_t *size)
{
    static const char units[] = "KMG";
    char *end;
    errno = 0;
    *size = strtoull(text, &end, 10);
    const char *unit = *end ? strchr(units, *end) : NULL;
    int shift = unit ? 10 * (int)(unit - units + 1) : 0;
    bool valid = *text >= '0' && *text <= '9' && errno == 0 && !end[unit != NULL] &&
                 *size <= UINT64_MAX >> shift;
    *size <<= shift;
    return valid;
}

static bool set_limit(const cli *run, const char *setting)
{
    static const char *const names[] = {
        [XPSC_LIMIT_LINE] = "line=",
        [XPSC_LIMIT_CHAIN] = "chain=",
        [XPSC_LIMIT_POOL] = "pool=",
        [XPSC_LIMIT_UNPACKED] = "unpacked=",
    };
    uint64_t value;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (strncmp(setting, names[i], strlen(names[i])) == 0 &&
            parse_size(setting + strlen(names[i]), &value) &&
            xpsc_context_set_limit(run->context, (xpsc_limit)i, value) == XPSC_OK)
            return true;
    cli_usage(run, "--limit takes line=N, chain=N, pool=N or unpacked=N, not '%s'", setting);
    return false;
}

/* Sharing out one file saves a little waiting but costs more CPU time, so it is done on request. */
static unsigned usual_jobs(const cli *run)
{
    bool many =
        run->command->walks && (run->operand_count > 1 || xpsc_holds_files(run->operands[0]));
    return many ? 0 : 1;
}

static bool apply_common_options(const cli *run)
{
    const char *text = cli_value(run, "jobs");
    uint64_t jobs = usual_jobs(run);
    if (text && (!parse_size(text, &jobs) || jobs > 1024)) {
        cli_usage(run, "--jobs takes a number of threads, not '%s'", text);
        return false;
    }
    xpsc_context_set_jobs(run->context, (unsigned)jobs);
    xpsc_context_set_strict(run->context, cli_flag(run, "strict"));
    for (size_t i = 0; i < run->setting_count; i++)
        if (strcmp(run->settings[i].option->name, "limit") == 0 &&
            !set_limit(run, run->settings[i].value))
            return false;
    return true;
}

static int parse_and_run(cli *run, int argc, char **argv)
{
    const cli_command *command = run->command;
    if (!cli_parse(run, argc, argv))
        return CLI_USAGE;
    if (cli_flag(run, "help")) {
        cli_print_help(command);
        return CLI_DONE;
    }
    if (run->operand_count < command->least_operands)
        return cli_usage(run, "a file name is missing");
    if (run->operand_count > command->most_operands)
        return cli_usage(run, "'%s' is one argument too many",
                         run->operands[command->most_operands]);
    return apply_common_options(run) ? command->run(run) : CLI_USAGE;
}

static int run_command(const cli_command *command, int argc, char **argv)
{
    cli run = {
        .command = command,
        .operands = calloc((size_t)argc, sizeof *run.operands),
    };
    int status = CLI_FAILED;
    if (run.operands && xpsc_context_new(NULL, &run.context) == XPSC_OK && cli_console_open(&run))
        status = parse_and_run(&run, argc, argv);
    else
        fputs("xpsc: error: out of memory\n", stderr);
    xpsc_json_free(run.json);
    xpsc_sink_free(run.json_sink);
    cli_console_close(&run);
    xpsc_context_free(run.context);
    free(run.operands);
    free(run.settings);
    return status;
}

static bool is_either(const char *argument, const char *one, const char *other)
{
    return strcmp(argument, one) == 0 || strcmp(argument, other) == 0;
}

static int dispatch(int argc, char **argv)
{
    if (argc < 2) {
        cli_print_overview(stderr, commands);
        return CLI_USAGE;
    }
    if (is_either(argv[1], "--version", "-V")) {
        printf("xpsc %s\n", xpsc_version());
        return CLI_DONE;
    }
    bool help = is_either(argv[1], "--help", "-h") || strcmp(argv[1], "help") == 0;
    if (help && argc == 2) {
        cli_print_overview(stdout, commands);
        return CLI_DONE;
    }

    /* DSFTool's two commands are spelled as options, with one dash or two. */
    const char *name = argv[help ? 2 : 1], *bare = name + strspn(name, "-");
    const cli_command *command =
        find_command(is_either(bare, "dsf2text", "text2dsf") ? bare : name);
    if (!command)
        return cli_usage(NULL, "'%s' is not a command", name);
    if (!help)
        return run_command(command, argc - 1, argv + 1);
    cli_print_help(command);
    return CLI_DONE;
}

int main(int argc, char **argv)
{
#ifdef _WIN32
    cli_windows_start(&argc, &argv);
#endif
#ifdef SIGXFSZ
    signal(SIGXFSZ, SIG_IGN); /* So that a file size limit is a failed write, with a message. */
#endif
    cli_catch_interrupts();
    int status = cli_dispatch_by_name(argc, argv, dispatch);
    cli_die_if_interrupted();
    if ((fflush(stdout) != 0 || ferror(stdout)) && status == CLI_DONE) {
        fprintf(stderr, "<stdout>: error: cannot write it: %s; check where it is sent [io]\n",
                strerror(errno));
        return CLI_FAILED;
    }
    return status;
}

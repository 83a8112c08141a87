/* Parsing a command's arguments with getopt_long, and looking up what was given. */
#include "cli.h"

#include <getopt.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_OPTIONS = 64,
    FIRST_LONG_ONLY = 256 /* getopt's code for an option without a letter is this plus its index. */
};

const cli_option cli_common_options[] = {
    {"jobs", 'j', "N", "threads to use (default: all cores for many files)"},
    {"strict", 0, NULL, "treat warnings as errors"},
    {"limit", 0, "NAME=N", "set the line, chain, pool or unpacked limit"},
    {"quiet", 'q', NULL, "print no warnings, notes or progress"},
    {"help", 'h', NULL, "show this help"},
    {0},
};

int cli_usage(const cli *run, const char *format, ...)
{
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    fputs("xpsc: error: ", stderr);
    cli_print_text(stderr, xpsc_text_of(message), XPSC_ESCAPE_TERMINAL);
    if (run)
        fprintf(stderr, "\nusage: xpsc %s %s\nTry 'xpsc %s --help'.\n", run->command->name,
                run->command->usage, run->command->name);
    else
        fputs("\nTry 'xpsc --help'.\n", stderr);
    return CLI_USAGE;
}

typedef struct grammar {
    const cli_option *options[MOST_OPTIONS];
    struct option longs[MOST_OPTIONS + 1];
    char letters[2 * MOST_OPTIONS + 3];
    int count;
} grammar;

static void add_options(grammar *known, const cli_option *option)
{
    for (; option && option->name && known->count < MOST_OPTIONS; option++, known->count++) {
        known->options[known->count] = option;
        known->longs[known->count] = (struct option){
            .name = option->name,
            .has_arg = option->value ? required_argument : no_argument,
            .val = option->letter ? option->letter : FIRST_LONG_ONLY + known->count,
        };
        char *end = known->letters + strlen(known->letters);
        end[0] = option->letter;
        end[1] = option->letter && option->value ? ':' : '\0';
    }
}

/* A southern tile has a name like -35-057.dsf, and no option starts with a digit. */
static bool is_operand(const char *argument)
{
    return argument[0] != '-' || argument[1] == '\0' || (argument[1] >= '0' && argument[1] <= '9');
}

static bool add_setting(cli *run, const grammar *known, int code, const char *argument)
{
    for (int i = 0; i < known->count; i++) {
        if (known->longs[i].val != code)
            continue;
        cli_setting *settings = realloc(run->settings, (run->setting_count + 1) * sizeof *settings);
        if (!settings)
            break;
        run->settings = settings;
        settings[run->setting_count++] =
            (cli_setting){known->options[i], known->options[i]->value ? optarg : ""};
        return true;
    }
    cli_usage(run, code == ':' ? "%s needs a value" : "%s is not an option of this command",
              argument);
    return false;
}

bool cli_parse(cli *run, int argc, char **argv)
{
    grammar known = {.letters = "+:"};
    bool options_ended = false;
    add_options(&known, run->command->options);
    add_options(&known, cli_common_options);

    for (opterr = 0, optind = 1; optind < argc;) {
        const char *argument = argv[optind];
        if (options_ended || is_operand(argument)) {
            run->operands[run->operand_count++] = argv[optind++];
        } else if (strcmp(argument, "--") == 0) {
            options_ended = true;
            optind++;
        } else if (!add_setting(run, &known,
                                getopt_long(argc, argv, known.letters, known.longs, NULL),
                                argument)) {
            return false;
        }
    }
    return true;
}

static const cli_setting *find_setting(const cli *run, const char *option)
{
    for (size_t i = run->setting_count; i-- > 0;)
        if (strcmp(run->settings[i].option->name, option) == 0)
            return &run->settings[i];
    return NULL;
}

bool cli_flag(const cli *run, const char *option)
{
    return find_setting(run, option) != NULL;
}

const char *cli_value(const cli *run, const char *option)
{
    const cli_setting *setting = find_setting(run, option);
    return setting ? setting->value : NULL;
}

bool cli_number(const cli *run, const char *option, double *value)
{
    const char *text = cli_value(run, option);
    char *end;
    if (!text)
        return true;
    *value = strtod(text, &end);
    if (end != text && *end == '\0' && isfinite(*value))
        return true;
    cli_usage(run, "--%s takes a number such as 0.05, not '%s'", option, text);
    return false;
}

bool cli_positive(const cli *run, const char *option, double *value)
{
    if (!cli_number(run, option, value))
        return false;
    if (!cli_flag(run, option) || *value > 0)
        return true;
    cli_usage(run, "--%s must be greater than 0", option);
    return false;
}

bool cli_point(const cli *run, const char *option, xpsc_point *point)
{
    const char *text = cli_value(run, option);
    char *comma, *end = NULL;
    if (!text)
        return true;
    point->x = strtod(text, &comma);
    if (comma != text && *comma == ',')
        point->y = strtod(comma + 1, &end);
    if (end && end != comma + 1 && !*end && isfinite(point->x) && isfinite(point->y))
        return true;
    cli_usage(run, "--%s takes a longitude and a latitude, such as -122.31,47.45", option);
    return false;
}

bool cli_read_list(const cli *run, const char *option, cli_list *list)
{
    size_t size = 1;

    for (size_t i = 0; i < run->setting_count; i++)
        if (strcmp(run->settings[i].option->name, option) == 0)
            size += strlen(run->settings[i].value) + 1;
    list->text = malloc(size);
    list->items = calloc(size, sizeof *list->items);
    if (!list->text || !list->items)
        return false;

    char *out = list->text;
    for (size_t i = 0; i < run->setting_count; i++) {
        if (strcmp(run->settings[i].option->name, option) != 0)
            continue;
        const char *next = run->settings[i].value;
        do {
            next += strspn(next, " ");
            size_t length = strcspn(next, ",");
            list->items[list->count++] = memcpy(out, next, length);
            out[length] = '\0';
            out += length + 1;
            next += length;
        } while (*next++);
    }
    return true;
}

void cli_free_list(cli_list *list)
{
    free(list->text);
    free((void *)list->items);
}

bool cli_choice(const cli *run, const char *option, int *value)
{
    const cli_setting *setting = find_setting(run, option);
    if (!setting)
        return true;
    const char *choice = setting->option->value;
    for (int index = 0; *choice; index++) {
        size_t size = strcspn(choice, "|");
        if (xpsc_text_is((xpsc_text){choice, size}, setting->value)) {
            *value = index;
            return true;
        }
        choice += size + (choice[size] == '|');
    }
    cli_usage(run, "--%s takes %s, not '%s'", option, setting->option->value, setting->value);
    return false;
}

bool cli_tile_options(const cli *run, xpsc_dsf_read_options *options)
{
    int roads = -1;
    bool valid = cli_choice(run, "roads", &roads);
    *options =
        (xpsc_dsf_read_options){.size = sizeof *options,
                                .draping = (xpsc_dsf_draping)(XPSC_DSF_DRAPING_DRAPED + roads),
                                .rescue = cli_flag(run, "rescue")};
    return valid;
}

/* The library's remedies name no option or command. These say how to follow them here. */
#include "cli.h"

#include <string.h>

static const struct {
    const char *code;
    const char *clue; /* For a code that has several causes: some words of this one's message. */
    const char *hint;
} hints[] = {
#define HINT(code, clue, hint) {code, clue, hint},
#include "hints.def"
#undef HINT
};

cli_advice cli_remedy(const xpsc_diagnostic *diagnostic)
{
    cli_advice advice;
    snprintf(advice.text, sizeof advice.text, "%s", diagnostic->remedy);
    for (size_t i = 0; i < sizeof hints / sizeof *hints; i++)
        if (strcmp(hints[i].code, diagnostic->code) == 0 &&
            strstr(diagnostic->message, hints[i].clue))
            snprintf(advice.text, sizeof advice.text, "%s (%s)", diagnostic->remedy, hints[i].hint);
    return advice;
}

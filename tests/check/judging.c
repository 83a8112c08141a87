/* Checking a small file, and listing what is found. */
#include "judging.h"

#include <stdio.h>

static void list_finding(void *user, const xpsc_diagnostic *finding)
{
    listing *list = user;
    size_t used = strlen(list->text);
    REQUIRE(finding->message[0] && finding->remedy[0] && finding->file[0]);
    snprintf(list->text + used, sizeof list->text - used, finding->line ? "%s%s%s:%d" : "%s%s%s",
             used ? " " : "", finding->status == XPSC_OK ? "" : "!", finding->code,
             (int)finding->line);
    snprintf(list->message, sizeof list->message, "%s", finding->message);
}

listing check_named(const char *name, scene made, xpsc_check_options options, bool strict)
{
    listing list = {"", ""};
    xpsc_context *context;
    xpsc_check_summary summary = {.size = sizeof summary};
    ASSERT_OK(xpsc_context_new(NULL, &context));
    xpsc_context_on_diagnostic(context, list_finding, &list);
    xpsc_context_set_strict(context, strict);
    xpsc_source *source = scene_source(context, name, made);
    options.size = sizeof options;
    ASSERT_OK(xpsc_check(source, &options, &summary, &test_error));
    REQUIRE((summary.errors > 0) == (strchr(list.text, '!') != NULL));
    REQUIRE((summary.errors + summary.warnings > 0) == (list.text[0] != '\0'));
    xpsc_source_free(source);
    xpsc_context_free(context);
    free(made.bytes);
    return list;
}

listing check(scene made, bool gateway)
{
    return check_named("test", made, (xpsc_check_options){.gateway = gateway}, false);
}

#ifndef PLUGIN_H
#define PLUGIN_H

typedef struct plugin_answer {
    int runways;
    const char *version; /* It lies in the copy of xpsc that did the work. */
} plugin_answer;

typedef plugin_answer plugin_fn(const char *path, const char *id);
plugin_fn plugin_count_runways;

#endif

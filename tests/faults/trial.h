/* One run of an operation, in which one allocation, read, write or progress report fails. */
#ifndef XPSC_TESTS_FAULTS_TRIAL_H
#define XPSC_TESTS_FAULTS_TRIAL_H

#include "inputs.h"

#define TRY(call)                                                                                  \
    do {                                                                                           \
        xpsc_status tried = (call);                                                                \
        if (tried != XPSC_OK)                                                                      \
            return tried;                                                                          \
    } while (0)

/* An operation may return at any point: the handles here are freed for it. */
typedef struct trial {
    const xpsc_context *context;
    xpsc_source *sources[2];
    xpsc_sink *sink;
    int variant;
    xpsc_error *err;
    bool spoils;        /* From now on, a failure must leave the sink unable to be committed. */
    const char *folder; /* Empty, and must be empty again after a failure. */

    xpsc_apt_reader *apt_reader;
    xpsc_apt_writer *apt_writer;
    xpsc_apt_document *document;
    xpsc_dsf_reader *dsf_reader;
    xpsc_dsf_writer *dsf_writer;
    xpsc_feature_reader *features;
    xpsc_path_builder *builders[2];
    xpsc_stats *stats[2];
    xpsc_survey *survey;
    xpsc_zones *zones;
    xpsc_mesh *mesh;
} trial;

enum {
    SPOILS = 1,   /* It promises that after a failure the sink cannot be committed. */
    GZIP = 2,     /* The sink packs. */
    SEVENZIP = 4, /* So does this one. */
    THREADS = 8,  /* The context has two jobs. */
    TO_FILE = 16  /* The sink is a file in the trial's folder. */
};

/* Whatever it finds out it writes to the sink, so that wrong results can be told from right. */
typedef struct operation {
    const char *name;
    xpsc_status (*run)(trial *on);
    input inputs[2];
    int variant;
    unsigned flags;
} operation;

/* Write bytes that stand for a result. */
xpsc_status note(trial *on, const void *data, size_t size);

/* Try every fault on an operation. */
void inject_faults(const operation *subject);

/* Count the faults of all tests, each of which has a process of its own. */
void begin_tally(void);
void print_tally(void);

#endif

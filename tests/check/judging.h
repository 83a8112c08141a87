/* Checking a small file, and listing what is found. */
#ifndef XPSC_TESTS_CHECK_JUDGING_H
#define XPSC_TESTS_CHECK_JUDGING_H

#include "cases.h"
#include "support/scenes.h"

/* `findings` has each code with its line, if it has one; an error's has a ! in front. */
typedef struct example {
    const char *text, *findings;
} example;

typedef struct listing {
    char text[1024];
    char message[384]; /* The last finding's. */
} listing;

/* These free the scene. */
listing check_named(const char *name, scene made, xpsc_check_options options, bool strict);
listing check(scene made, bool gateway);

#define OVERLAY BOUNDS "PROPERTY sim/overlay 1 / "
/* For the Gateway: an airport whose name is not its ID, and five rows of boundary. */
#define FIELD "1 0 0 0 TEST Field / " RUNWAY " / "
#define FENCE "130 / 111 9.99 19.99 / 111 9.99 20.02 / 111 10.01 20.02 / 113 10.01 19.99 / "

#define EXPECT(call, expected)                                                                     \
    do {                                                                                           \
        listing found = call;                                                                      \
        ck_assert_str_eq(found.text, expected);                                                    \
    } while (0)

#endif

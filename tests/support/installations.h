/* Small installations on the disk, for the tests of packs. */
#ifndef XPSC_TESTS_SUPPORT_INSTALLATIONS_H
#define XPSC_TESTS_SUPPORT_INSTALLATIONS_H

#include "support/support.h"

#include <xpsc/packs.h>

#define CUSTOM "Custom Scenery/"
#define APT_DAT "/Earth nav data/apt.dat"
#define LIBRARY_HEADER "A\n800\nLIBRARY\n"
#define INI_HEADER "I\n1000 Version\nSCENERY\n\n"

/* Make a new scratch folder the working one, and leave and remove it with all that it holds. */
void enter_scratch_root(void);
void leave_scratch_root(void);

/* Write a file, and the folders above it. */
void put_file(const char *path, const char *text);

/* The tile +47-009 of a pack. Its object definitions are separated by blanks. */
void put_tile(const char *pack, bool overlay, const char *objects);

#endif

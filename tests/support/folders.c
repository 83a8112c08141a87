/* Folders for the tests that write files. */
#include "support/support.h"

#include <dirent.h>
#include <unistd.h>

char *scratch_folder(void)
{
    const char *parent = getenv("TMPDIR");
    char path[4096];
    snprintf(path, sizeof path, "%s/xpsc-test-XXXXXX", parent && *parent ? parent : "/tmp");
    REQUIRE(mkdtemp(path));
    return strdup(path);
}

size_t empty_folder(const char *path)
{
    DIR *folder = opendir(path);
    size_t count = 0;
    REQUIRE(folder);
    for (const struct dirent *entry; (entry = readdir(folder));) {
        char inside[4096];
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0)
            continue;
        snprintf(inside, sizeof inside, "%s/%s", path, entry->d_name);
        REQUIRE(remove(inside) == 0);
        count++;
    }
    closedir(folder);
    return count;
}

void remove_scratch_folder(char *path)
{
    empty_folder(path);
    REQUIRE(rmdir(path) == 0);
    free(path);
}

/*
 * Preloaded into xpsc by in-place-faults.sh, to meddle with its own calls on files:
 *
 *     MEDDLE_LOG=FILE    list the calls
 *     MEDDLE_AT=N        just before call N, raise MEDDLE_SIGNAL; without that, fail it with ENOSPC
 *     MEDDLE_SAVE=FILE   at that moment, only add a line to the file, as another program might
 *     MEDDLE_PLAIN=1     act as a disk that has neither nameless files nor hard links
 */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#endif
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved */

static long setting(const char *name)
{
    const char *value = getenv(name);
    return value ? strtol(value, NULL, 10) : 0;
}

/* Whether the call is to fail. The shell of a libtool wrapper is left alone. */
static bool meddle(const char *call)
{
    static _Atomic long calls;
    if (!strstr(program_invocation_short_name, "xpsc"))
        return false;
    const char *path = getenv("MEDDLE_LOG");
    FILE *log = path ? fopen(path, "a") : NULL;
    if (log) {
        fprintf(log, "%s\n", call);
        fclose(log);
    }
    if (++calls != setting("MEDDLE_AT"))
        return false;
    FILE *saved = (path = getenv("MEDDLE_SAVE")) ? fopen(path, "a") : NULL;
    if (saved) {
        fputs("# saved\n", saved);
        return fclose(saved) != 0;
    }
    if (setting("MEDDLE_SIGNAL"))
        return raise((int)setting("MEDDLE_SIGNAL")) != 0;
    errno = ENOSPC;
    return true;
}

static bool lacking(void)
{
    errno = EPERM;
    return setting("MEDDLE_PLAIN");
}

/* Unless `refused`, give what the C library's own function does. */
#define PASS_ON(refused, name, ...)                                                                \
    __typeof__(name) *next;                                                                        \
    *(void **)&next = dlsym(RTLD_NEXT, #name);                                                     \
    return (refused) ? -1 : next(__VA_ARGS__)

ssize_t read(int file, void *buffer, size_t size)
{
    PASS_ON(meddle("read"), read, file, buffer, size);
}

ssize_t write(int file, const void *data, size_t size)
{
    PASS_ON(file > STDERR_FILENO && meddle("write"), write, file, data, size);
}

int fsync(int file)
{
    PASS_ON(meddle("fsync"), fsync, file);
}

int rename(const char *from, const char *to)
{
    PASS_ON(meddle("rename"), rename, from, to);
}

int link(const char *from, const char *to)
{
    PASS_ON(lacking() || meddle("link"), link, from, to);
}

int linkat(int from_folder, const char *from, int to_folder, const char *to, int flags)
{
    PASS_ON(meddle("linkat"), linkat, from_folder, from, to_folder, to, flags);
}

/* A nameless file is used only if it can later be linked through /proc. */
int access(const char *path, int mode)
{
    PASS_ON(strncmp(path, "/proc/self/fd/", 14) == 0 && lacking(), access, path, mode);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

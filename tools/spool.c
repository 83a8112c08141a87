/* Holding back results in a temporary file. */
#include "spool.h"

#include <errno.h>
#include <string.h>

FILE *cli_spool_open(void)
{
#ifdef _WIN32
    FILE *spool = cli_windows_tmpfile();
#else
    FILE *spool = tmpfile();
#endif
    return spool ? spool : stdout;
}

/* A failure of standard output is reported when the command ends. */
static bool copy_out(FILE *spool)
{
    char block[1 << 16];
    if (fflush(spool) != 0 || ferror(spool) || fseek(spool, 0, SEEK_SET) != 0)
        return false;
    for (size_t size; (size = fread(block, 1, sizeof block, spool)) > 0;)
        if (fwrite(block, 1, size, stdout) < size)
            break;
    return !ferror(spool);
}

int cli_spool_close(const cli *run, FILE *spool, int status)
{
    if (spool == stdout)
        return status;
    cli_console_clear(run);
    if (status == CLI_DONE && !copy_out(spool)) {
        xpsc_error err = {.status = XPSC_E_IO,
                          .offset = -1,
                          .code = "io",
                          .remedy = "make room in the temporary folder"};
        snprintf(err.message, sizeof err.message, "cannot keep the results in a temporary file: %s",
                 strerror(errno));
        status = cli_fail(run, &err);
    }
    fclose(spool);
    return status;
}

/* Copying between open files, which is the same on every system. */
#include "io/os.h"

int xpi_os_copy(int from, int to)
{
    char buffer[16384];
    size_t size;
    int error;
    while ((error = xpi_os_read(from, buffer, sizeof buffer, &size)) == 0 && size > 0)
        if ((error = xpi_os_write(to, buffer, size)) != 0)
            break;
    return error;
}

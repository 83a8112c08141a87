/*
 * timer COMMAND...: run a command with its output discarded, and print its CPU seconds, wall
 * seconds and peak memory in MiB. Fails if the command's exit status is above 1, or is 1 and
 * TIMER_FINDINGS is not set.
 */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static double seconds(struct timeval time)
{
    return (double)time.tv_sec + 1e-6 * (double)time.tv_usec;
}

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

int main(int argc, char **argv)
{
    struct rusage usage;
    int status;
    double start = now();
    pid_t child = argc > 1 ? fork() : -1;
    if (child == 0) {
        int nowhere = open("/dev/null", O_WRONLY);
        dup2(nowhere, STDOUT_FILENO);
        dup2(nowhere, STDERR_FILENO);
        execvp(argv[1], argv + 1);
        _exit(127);
    }
    if (child < 0 || wait4(child, &status, 0, &usage) < 0 || !WIFEXITED(status) ||
        WEXITSTATUS(status) > (getenv("TIMER_FINDINGS") ? 1 : 0)) {
        fprintf(stderr, "timer: %s failed\n", argc > 1 ? argv[1] : "nothing");
        return EXIT_FAILURE;
    }
#ifdef __APPLE__
    const double mebibyte = 1024.0 * 1024.0;
#else
    const double mebibyte = 1024.0;
#endif
    printf("%.4f %.4f %.1f\n", seconds(usage.ru_utime) + seconds(usage.ru_stime), now() - start,
           (double)usage.ru_maxrss / mebibyte);
    return EXIT_SUCCESS;
}

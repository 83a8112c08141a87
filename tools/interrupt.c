/*
 * Ctrl-C and its like. Dying on the spot could leave a temporary file, so the signal is noted, the
 * progress callback cancels the work, and the command dies of it once it has cleaned up.
 */
#include "cli.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

static atomic_int received;

bool cli_interrupted(void)
{
    return received != 0;
}

void cli_die_if_interrupted(void)
{
    if (received) {
        signal(received, SIG_DFL);
        raise(received);
    }
}

#ifdef _WIN32

/* Windows has already restored the default, so a second Ctrl-C is obeyed at once. */
static void note_signal(int number)
{
    received = number;
}

void cli_catch_interrupts(void)
{
    signal(SIGINT, note_signal);
    signal(SIGBREAK, note_signal);
}

#else

static void stop_waiting(int number)
{
    (void)number;
    cli_die_if_interrupted();
}

/* Work that is stuck, as on a pipe, never asks about progress; so it has only a moment. */
static void note_signal(int number)
{
    const unsigned seconds_of_grace = 3;
    if (atomic_exchange(&received, number) == 0) {
        sigaction(SIGALRM, &(struct sigaction){.sa_handler = stop_waiting}, NULL);
        alarm(seconds_of_grace);
    }
}

void cli_catch_interrupts(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        /* Without SA_RESTART, the signal also ends a wait for standard input. */
        struct sigaction before, noting = {.sa_handler = note_signal};
        if (sigaction(numbers[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(numbers[i], &noting, NULL);
    }
}

#endif

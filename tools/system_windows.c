/* Giving the command on Windows what it finds elsewhere: UTF-8, binary streams and a terminal. */
#include "cli.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

/* The C runtime's own parser of the command line, which no header declares. */
int __wgetmainargs(int *count, wchar_t ***arguments, wchar_t ***environment, int expand_wildcards,
                   int *new_mode);

/* The console outlives the command, so it is put back as it was. */
static UINT old_code_page, old_mode;
static HANDLE console;

static void restore_console(void)
{
    fflush(NULL);
    SetConsoleOutputCP(old_code_page);
    SetConsoleMode(console, old_mode);
}

static void set_default(const char *name, const char *value)
{
    if (!getenv(name))
        _putenv_s(name, value);
}

/* The console is described in the variables that the commands read on every system. */
static void prepare_console(void)
{
    CONSOLE_SCREEN_BUFFER_INFO screen;
    DWORD mode;
    console = GetStdHandle(STD_OUTPUT_HANDLE);
    bool shows_output = GetConsoleMode(console, &mode);
    if (!shows_output && !GetConsoleMode(console = GetStdHandle(STD_ERROR_HANDLE), &mode))
        return;
    old_mode = mode;
    old_code_page = GetConsoleOutputCP();
    atexit(restore_console);

    bool escapes = SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    set_default("TERM", escapes ? "xterm" : "dumb");
    if (SetConsoleOutputCP(CP_UTF8) && shows_output)
        set_default("LANG", "C.UTF-8");
    if (shows_output && GetConsoleScreenBufferInfo(console, &screen)) {
        char width[16];
        snprintf(width, sizeof width, "%d", screen.srWindow.Right - screen.srWindow.Left + 1);
        set_default("COLUMNS", width);
    }
}

static char *to_utf8(const wchar_t *wide)
{
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = size > 0 ? malloc((size_t)size) : NULL;
    if (text)
        WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    return text;
}

/* The shells of Windows leave wildcards to the program. The arguments last until it ends. */
static char **read_arguments(int *count)
{
    wchar_t **wide, **environment;
    int new_mode = 0;
    if (__wgetmainargs(count, &wide, &environment, true, &new_mode) != 0)
        return NULL;
    char **arguments = calloc((size_t)*count + 1, sizeof *arguments);
    for (int i = 0; arguments && i < *count; i++)
        if (!(arguments[i] = to_utf8(wide[i])))
            return NULL;
    return arguments;
}

void cli_windows_start(int *argc, char ***argv)
{
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    prepare_console();
    *argv = read_arguments(argc);
    if (!*argv) {
        fputs("xpsc: error: out of memory\n", stderr);
        exit(CLI_FAILED);
    }
}

FILE *cli_windows_tmpfile(void)
{
    wchar_t folder[MAX_PATH + 1], path[MAX_PATH + 1];
    DWORD size = GetTempPathW(MAX_PATH, folder);
    if (size == 0 || size >= MAX_PATH || !GetTempFileNameW(folder, L"xps", 0, path))
        return NULL;
    FILE *file = _wfopen(path, L"w+bTD"); /* Temporary, and deleted when it is closed. */
    if (!file)
        DeleteFileW(path);
    return file;
}

size_t cli_from_utf16(char *from, size_t size, bool big_endian, char *to, size_t room)
{
    if (big_endian)
        _swab(from, from, (int)size);
    int made = WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, (const wchar_t *)(void *)from,
                                   (int)(size / 2), to, (int)room, NULL, NULL);
    return made > 0 || size == 0 ? (size_t)made : SIZE_MAX;
}

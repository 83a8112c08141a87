/*
 * Results, diagnostics and the context.
 *
 * These conventions hold in every xpsc header:
 *
 * - A call that can fail returns an xpsc_status and gives its results through pointers. If its
 *   last parameter, `err`, is not NULL, a failure fills it in.
 * - Every `_free` function accepts NULL. A handle is used by one thread at a time, and must not
 *   outlive the context, source or sink it was made from.
 * - After a failure, later calls on a reader, writer or sink fail in the same way.
 * - A struct whose first member is `size` may grow in later releases. Zero it and set `size` to
 *   its sizeof, also when it only receives results. A zero member selects the default; so does
 *   passing NULL for the whole struct. A struct without `size` never changes.
 * - A NULL pointer where a header does not allow one gives XPSC_E_ARGUMENT. A call that returns no
 *   status does nothing with a NULL handle, or gives 0, NULL or empty text.
 * - The library never prints, exits or aborts, ignores the locale, and has no mutable globals.
 */
#ifndef XPSC_BASE_H
#define XPSC_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* On Windows the linker is told what the DLL exports, so a static link needs nothing defined. */
#if defined(__GNUC__) && !defined(_WIN32) && !defined(XPSC_HIDDEN)
#define XPSC_API __attribute__((visibility("default")))
#else
#define XPSC_API
#endif

/* A call that can fail. Define XPSC_UNCHECKED to be allowed to ignore its result. */
#if defined(__GNUC__) && !defined(XPSC_UNCHECKED)
#define XPSC_CHECKED XPSC_API __attribute__((warn_unused_result))
#else
#define XPSC_CHECKED XPSC_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The version of these headers. The build takes the project's version from these three lines. */
#define XPSC_VERSION_MAJOR 1
#define XPSC_VERSION_MINOR 1
#define XPSC_VERSION_PATCH 0

/** The same as one number that grows with each release: 1.2.3 is 10203. */
#define XPSC_VERSION_NUMBER                                                                        \
    (XPSC_VERSION_MAJOR * 10000 + XPSC_VERSION_MINOR * 100 + XPSC_VERSION_PATCH)

/** The version of the library in use, such as "1.0.0", and as XPSC_VERSION_NUMBER has it. */
XPSC_API const char *xpsc_version(void);
XPSC_API unsigned xpsc_version_number(void);

/**
 * Whether this build has a feature: "7z", "apz", "json-input", "svg-input" or "zip". All but the
 * last need an optional library. Using one that it lacks fails with XPSC_E_UNSUPPORTED.
 */
XPSC_API bool xpsc_supports(const char *feature);

/** The outcome of a call. The numbers never change. */
typedef enum xpsc_status {
    XPSC_OK = 0,
    XPSC_END = 1,           /**< Not a failure: a reader has nothing more to give. */
    XPSC_E_ARGUMENT = 2,    /**< The caller passed something that the call does not accept. */
    XPSC_E_MEMORY = 3,      /**< An allocation failed. */
    XPSC_E_IO = 4,          /**< Reading or writing failed. */
    XPSC_E_EXISTS = 5,      /**< The output exists, and replacing it was not asked for. */
    XPSC_E_FORMAT = 6,      /**< The input is not the kind of file that the call reads. */
    XPSC_E_DATA = 7,        /**< The input is of the right kind, but malformed. */
    XPSC_E_CHECKSUM = 8,    /**< The input does not match its own checksum. */
    XPSC_E_UNSUPPORTED = 9, /**< Valid, but beyond this build or the chosen output format. */
    XPSC_E_LIMIT = 10,      /**< A limit was passed; the message names it. */
    XPSC_E_CANCELLED = 11,  /**< The progress callback asked to stop. */
    XPSC_E_SPACE = 12,      /**< The caller's array is too short. */
    XPSC_E_NOT_FOUND = 13,  /**< The airport or item asked for is not there. */
    XPSC_E_STRICT = 14,     /**< A warning arose in a strict context. */
    XPSC_E_VERIFY = 15,     /**< The output, read back, does not match the input. */
    XPSC_E_VC_POLYGON = 16  /**< A DSF polygon was asked for in the V/C encoding. */
} xpsc_status;

/** A few words for a status, in static storage. */
XPSC_API const char *xpsc_status_text(xpsc_status status);

/**
 * An error or a warning: what happened, where, and what to do about it. The strings may hold
 * bytes from the input; pass them through xpsc_text_escape() before showing them.
 */
typedef struct xpsc_diagnostic {
    xpsc_status status; /**< XPSC_OK for a warning. */
    uint32_t column;    /**< In bytes from 1, or 0 if unknown. */
    uint64_t line;      /**< From 1, or 0 if the place is not a line of text. */
    int64_t offset;     /**< Byte offset in an unpacked binary file, or -1. */
    const char *code;   /**< A stable name such as "unknown-row", in static storage. */
    char atom[8];       /**< The DSF atom at `offset`, or empty. */
    char file[1024];    /**< Empty if no file is involved. */
    char message[384];  /**< The cause. */
    char remedy[256];
} xpsc_diagnostic;

/** The diagnostic that ended a call. */
typedef xpsc_diagnostic xpsc_error;

/** Bytes that someone else owns, in no particular encoding and not NUL-terminated. */
typedef struct xpsc_text {
    const char *data;
    size_t size;
} xpsc_text;

/** View a C string as text. NULL gives empty text. */
XPSC_API xpsc_text xpsc_text_of(const char *string);

/** Whether `text` has exactly the bytes of `string`. */
XPSC_API bool xpsc_text_is(xpsc_text text, const char *string);

/** Where escaped text is going. */
typedef enum xpsc_escape {
    XPSC_ESCAPE_TERMINAL = 0, /**< Control and direction characters become `\u001b` and so on. */
    XPSC_ESCAPE_JSON = 1,     /**< The inside of a JSON string, also safe in an HTML script. */
    XPSC_ESCAPE_XML = 2,      /**< XML or HTML content, or a quoted attribute. */
    XPSC_ESCAPE_CSV = 3       /**< A whole field, quoted if need be, and never a formula. */
} xpsc_escape;

/**
 * Turn text from a file into valid UTF-8 that stays text at its destination. Bytes that are not
 * UTF-8 are taken as Latin-1.
 *
 * @return The full length without the NUL, as snprintf does. If that does not fit, `out` holds the
 *         whole characters that do. `out` may be NULL when `capacity` is 0.
 */
XPSC_API size_t xpsc_text_escape(xpsc_text text, xpsc_escape escape, char *out, size_t capacity);

/** A number as a C string, written in the same way in every locale. */
typedef struct xpsc_digits {
    char text[48];
} xpsc_digits;

/** 1234567 as "1,234,567". */
XPSC_API xpsc_digits xpsc_digits_grouped(uint64_t value);

/** As "%.*f" for up to 17 decimals, but never "-0.0", and with an exponent if it is huge. */
XPSC_API xpsc_digits xpsc_digits_fixed(double value, unsigned decimals);

/** A caller's memory functions. They must be thread-safe if the context has several jobs. */
typedef struct xpsc_allocator {
    /** Like realloc. `block` may be NULL; `size` is never 0. */
    void *(*resize)(void *user, void *block, size_t size);
    /** Like free. `block` is never NULL. */
    void (*release)(void *user, void *block);
    void *user;
} xpsc_allocator;

/**
 * Settings shared by everything made from it. NULL is accepted wherever a context is, and means
 * malloc, no callbacks, the default limits and one job. Once set up, a context may be used from
 * several threads. The defaults cannot be changed: setting something on NULL has no effect.
 */
typedef struct xpsc_context xpsc_context;

/** Make a context. `allocator` is copied, and may be NULL for malloc. */
XPSC_CHECKED xpsc_status xpsc_context_new(const xpsc_allocator *allocator, xpsc_context **context);
XPSC_API void xpsc_context_free(xpsc_context *context);

/** Receives each warning, and each error that a call carries on past. */
typedef void xpsc_diagnostic_fn(void *user, const xpsc_diagnostic *diagnostic);
XPSC_API void xpsc_context_on_diagnostic(xpsc_context *context, xpsc_diagnostic_fn *callback,
                                         void *user);

/**
 * Told now and then how far a long call has come with the file `name`; `total` is 0 if unknown.
 * Returning false ends the call with XPSC_E_CANCELLED.
 */
typedef bool xpsc_progress_fn(void *user, const char *name, uint64_t done, uint64_t total);
XPSC_API void xpsc_context_on_progress(xpsc_context *context, xpsc_progress_fn *callback,
                                       void *user);

/** In a strict context the first warning ends the call with XPSC_E_STRICT. */
XPSC_API void xpsc_context_set_strict(xpsc_context *context, bool strict);

/**
 * How many threads one call may use; 0 means one for each core. Results and diagnostics do not
 * depend on it, and one call never runs two callbacks at once.
 */
XPSC_API void xpsc_context_set_jobs(xpsc_context *context, unsigned jobs);

/** Bounds on what an input can make the library hold. Passing one gives XPSC_E_LIMIT. */
typedef enum xpsc_limit {
    XPSC_LIMIT_LINE = 0,    /**< Bytes in one line of text. Default 1 MiB. */
    XPSC_LIMIT_CHAIN = 1,   /**< Points or rows in one chain or feature. Default 500,000. */
    XPSC_LIMIT_POOL = 2,    /**< Bytes of one decoded DSF pool. Default 128 MiB. */
    XPSC_LIMIT_UNPACKED = 3 /**< Bytes of one file that is unpacked or held whole. Default 2 GiB. */
} xpsc_limit;

/** @return XPSC_E_ARGUMENT if `context` is NULL, `limit` is unknown or `value` is 0. */
XPSC_CHECKED xpsc_status xpsc_context_set_limit(xpsc_context *context, xpsc_limit limit,
                                                uint64_t value);

#ifdef __cplusplus
}
#endif
#endif

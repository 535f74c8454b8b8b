/* Diagnostics. A call that can fail takes an MkDiag, reports why, and returns false or NULL. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define MK_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

/* The program's exit statuses, from the least severe to the most. */
typedef enum MkStatus {
    MK_STATUS_OK = 0,
    MK_STATUS_CHECK_FAILED = 1,
    MK_STATUS_BAD_INPUT = 2,
    MK_STATUS_MACHINE_FAILED = 3,
} MkStatus;

typedef enum MkSeverity {
    MK_SEVERITY_PRINTED, /* a script's own output */
    MK_SEVERITY_NOTE,
    MK_SEVERITY_WARNING,
    MK_SEVERITY_ERROR,
} MkSeverity;

/* A place in the user's input. Whatever is unknown is NULL or 0. */
typedef struct MkWhere {
    const char *file;
    int line;
    const char *key; /* a path into a document, or an option */
} MkWhere;

#define MK_NOWHERE ((MkWhere){0})
#define MK_IN_FILE(path) ((MkWhere){.file = (path)})

/* One diagnostic. The cause says what is wrong, and the cure says what the user can do about it.
 * The strings last only as long as the call to the sink. */
typedef struct MkRecord {
    MkSeverity severity;
    MkStatus status;
    const char *code; /* a stable identifier for programs, such as "unknown-joint" */
    MkWhere where;
    const char *cause;
    const char *cure; /* may be empty */
} MkRecord;

typedef struct MkInputFiles MkInputFiles;

/* Passes diagnostics to a sink, and tracks the exit status that they imply. */
typedef struct MkDiag {
    void (*sink)(void *context, const MkRecord *record); /* NULL discards the records */
    void *context;
    MkInputFiles *inputs; /* if not NULL, collects each file that is read */
    bool strict;          /* warnings count as errors */
    MkStatus status;      /* the most severe so far */
} MkDiag;

/* Separates the cause from the cure in a format string. */
#define MK_CURE "\x1e"

void mk_diag_emit(MkDiag *diag, const MkRecord *record);

/* Raises the status without emitting a record, for a result that the user sees in another way. */
void mk_diag_raise(MkDiag *diag, MkStatus status);

void mk_report(MkDiag *diag, MkSeverity severity, MkStatus status, const char *code, MkWhere where,
               const char *format, ...) MK_PRINTF(6, 7);

static inline bool mk_false(void) {
    return false;
}

/* Each takes (diag, code, where, format, ...). The failures evaluate to false, and are macros so
 * that compilers and analysers can see that. */
#define mk_error(diag, status, ...)                                                                \
    (mk_report(diag, MK_SEVERITY_ERROR, status, __VA_ARGS__), mk_false())
#define mk_fail(diag, ...) mk_error(diag, MK_STATUS_BAD_INPUT, __VA_ARGS__)
#define mk_fail_check(diag, ...) mk_error(diag, MK_STATUS_CHECK_FAILED, __VA_ARGS__)
#define mk_fail_machine(diag, ...) mk_error(diag, MK_STATUS_MACHINE_FAILED, __VA_ARGS__)
#define mk_warn(diag, ...) mk_report(diag, MK_SEVERITY_WARNING, MK_STATUS_OK, __VA_ARGS__)
#define mk_note(diag, ...) mk_report(diag, MK_SEVERITY_NOTE, MK_STATUS_OK, __VA_ARGS__)
#define mk_fail_memory(diag)                                                                       \
    mk_fail_machine(diag, "out-of-memory", MK_NOWHERE,                                             \
                    "out of memory" MK_CURE "allow the program more memory, or ask for less")

/* Returns a copy with the same sink and a clear status, for work that continues after a failure. */
static inline MkDiag mk_diag_with_clear_status(const MkDiag *diag) {
    MkDiag fresh = *diag;
    fresh.status = MK_STATUS_OK;
    return fresh;
}

/* Returns false after bad input or a machine failure. Under `strict` a warning fails the run
 * without stopping the call that gave it, so check this before writing anything. */
bool mk_diag_can_continue(const MkDiag *diag);

const char *mk_severity_name(MkSeverity severity);

#include "base/diag.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void mk_diag_raise(MkDiag *diag, MkStatus status) {
    if (status > diag->status)
        diag->status = status;
}

void mk_diag_emit(MkDiag *diag, const MkRecord *record) {
    MkRecord effective = *record;
    if (diag->strict && effective.severity == MK_SEVERITY_WARNING) {
        effective.severity = MK_SEVERITY_ERROR;
        effective.status = MK_STATUS_BAD_INPUT;
    }
    mk_diag_raise(diag, effective.status);
    if (diag->sink)
        diag->sink(diag->context, &effective);
}

void mk_report(MkDiag *diag, MkSeverity severity, MkStatus status, const char *code, MkWhere where,
               const char *format, ...) {
    /* The text is on the stack, so that running out of memory can be reported too. */
    char text[8192];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    char *separator = strrchr(text, MK_CURE[0]);
    if (separator)
        *separator = '\0';
    mk_diag_emit(diag,
                 &(MkRecord){severity, status, code, where, text, separator ? separator + 1 : ""});
}

bool mk_diag_can_continue(const MkDiag *diag) {
    return diag->status < MK_STATUS_BAD_INPUT;
}

const char *mk_severity_name(MkSeverity severity) {
    static const char *const names[] = {"printed", "note", "warning", "error"};
    return names[severity];
}

/* Says what each event changed. */
#pragma once

#include "session/event.h"

/* Zero is one that has seen nothing yet. */
typedef struct MkTrace {
    MkSession before; /* only its pose and selection are its own */
    MkBuffer line;
} MkTrace;

/* Call before the event. */
bool mk_trace_remember(MkTrace *trace, const MkSession *session, MkDiag *diag);

/* Call after it. The text is safe for a terminal, and lasts until the next call. */
const char *mk_trace_describe(MkTrace *trace, const MkEvent *event, const MkSession *session);

void mk_trace_free(MkTrace *trace);

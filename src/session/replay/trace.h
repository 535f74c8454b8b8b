/* Describes what each event changed, for --trace. */
#pragma once

#include "session/event.h"

/* A zeroed trace is ready to use. */
typedef struct MkTrace {
    MkSession before; /* a partial copy, which owns only its pose and its selection's flags */
    size_t undo_steps, redo_steps;
    MkIndexArray joints, weights; /* the joints and morphs' weights that the event may change */
    MkBuffer line;
} MkTrace;

/* Saves the session's state. Call it before each event of the session is played. */
bool mk_trace_save_state(MkTrace *trace, const MkSession *session, MkDiag *diag);

/* Returns the event and what it changed. Call it after the event is played. The text is safe for a
 * terminal, and lasts until the next call. */
const char *mk_trace_describe(MkTrace *trace, const MkEvent *event, const MkSession *session);

void mk_trace_free(MkTrace *trace);

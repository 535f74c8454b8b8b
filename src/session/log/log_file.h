/* Event logs. The header may change how the puppet loads, and events name its joints, so a log is
 * read in two steps. */
#pragma once

#include "session/log/event_line.h"

/* A header line: an option's long name, and its value or NULL. */
typedef struct MkLogSetting {
    const char *name;
    const char *value;
    MkWhere where;
} MkLogSetting;

/* Zero is an empty log. */
typedef struct MkLog {
    const char *path;
    MkSize window;
    MK_ARRAY(MkLogSetting) settings;
    MK_ARRAY(MkEvent) events;

    MkBuffer text;
    MkArena arena;
    char *unread;
    MkLogLine line;
    const char *first_word; /* of `line`; NULL at the end */
    double stamp;           /* likewise */
} MkLog;

/* `path` must outlive the log. Free it whatever the result. */
bool mk_log_read_header(MkLog *log, const char *path, MkDiag *diag);
bool mk_log_read_events(MkLog *log, const MkRig *rig, MkDiag *diag);
void mk_log_free(MkLog *log);

/* When an event happens, in seconds, if the one before it happened at `previous`. Input without a
 * stamp follows at a pace that the eye can follow. */
double mk_log_pace(const MkEvent *event, double previous);

/* Reads event logs. A log is a text file with a header of settings, and then one event on each
 * line. The header may change how the puppet loads, and events name the puppet's joints, so a log
 * is read in two steps. */
#pragma once

#include "session/log/event_line.h"

/* This is one line of the header. It has an option's long name, and its value or NULL. */
typedef struct MkLogSetting {
    const char *name;
    const char *value;
    MkWhere where;
} MkLogSetting;

/* A zeroed log is empty, and may be freed. */
typedef struct MkLog {
    const char *path;
    MkSize window;
    MK_ARRAY(MkLogSetting) settings;
    MK_ARRAY(MkEvent) events;

    MkBuffer text;
    MkArena arena;
    char *unread;
    MkLogLine line;
    const char *first_word; /* of `line`; NULL at the end of the log */
    double stamp;           /* of `line`, in seconds; negative if it has none */
} MkLog;

/* `path` must outlive the log. Free the log whatever the result. */
bool mk_log_read_header(MkLog *log, const char *path, MkDiag *diag);
bool mk_log_read_events(MkLog *log, const MkRig *rig, MkDiag *diag);
void mk_log_free(MkLog *log);

/* Returns when an event is due, in seconds, given that the one before it was due at `previous`.
 * Input without a time stamp is spaced out so that a person can follow it. */
double mk_event_due_time(const MkEvent *event, double previous);

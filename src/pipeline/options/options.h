/* Every option's value. One table describes them all, for the command line, its help, logs and
 * suites. */
#pragma once

#include "pipeline/settings.h"

/* Where an option may be given. Bits. */
typedef enum MkScope {
    MK_FOR_RENDER = 1 << 0,
    MK_FOR_INSPECT = 1 << 1,
    MK_FOR_DOCTOR = 1 << 2,
    MK_FOR_REPLAY = 1 << 3,
    MK_FOR_COMPARE = 1 << 4,
    MK_FOR_TEST = 1 << 5,
    MK_FOR_LINT = 1 << 6,
    MK_FOR_SHEET = 1 << 7,
    MK_FOR_VIEW = 1 << 8,
    MK_FOR_ANIMATE = 1 << 9,
    MK_IN_LOG = 1 << 10,
    MK_IN_CASE = 1 << 11,
} MkScope;

enum { MK_MOST_OPTIONS = 96 };

/* Only the table, the command line, logs' headers and suites' cases see this. Everything else takes
 * the settings that are its own. */
typedef struct MkOptions {
    MkShotSettings shot;
    MkTimeSettings times;
    MkWorkerSettings workers;
    MkOutputSettings output;
    MkReplaySettings replay;
    MkCompareSettings compare;
    MkSuiteSettings suite;
    MkCellSettings cells;
    MkLayoutSettings layout;
    MkFolderSettings folder;
    MkConsoleSettings console;

    bool given[MK_MOST_OPTIONS]; /* by place in the table */
} MkOptions;

MkOptions mk_options_default(void);

typedef enum MkOptionType {
    MK_OPTION_FLAG,
    MK_OPTION_INTEGER,
    MK_OPTION_NUMBER,
    MK_OPTION_CHOICE,
    MK_OPTION_CHOICES, /* several, with commas between, as bits */
    MK_OPTION_SIZE,
    MK_OPTION_COLOR,
    MK_OPTION_SHARD,
    MK_OPTION_TEXT,
    MK_OPTION_PATH,
    MK_OPTION_DOCUMENT,
    /* These may be repeated. */
    MK_OPTION_TEXTS,
    MK_OPTION_DEFINITIONS,
    MK_OPTION_PATHS,
    MK_OPTION_FOLDERS,
} MkOptionType;

typedef struct MkOption {
    const char *group; /* the heading in the help that it starts, if any */
    const char *name;
    const char *value; /* how the help shows its value */
    const char *help;
    const char *const *choices; /* for a document, the names that are not files */
    size_t offset;              /* of its value within MkOptions */
    size_t flag_offset;         /* of the is_set beside an optional value, or 0 */
    double least, most;
    MkOptionType type;
    unsigned scopes;
    char letter;
} MkOption;

static inline bool mk_option_is_repeatable(const MkOption *option) {
    return option->type >= MK_OPTION_TEXTS;
}

/* --azimuth, --elevation and --projection. */
bool mk_option_adjusts_camera(const MkOption *option);

/* Ends with an entry whose name is NULL. */
extern const MkOption mk_option_table[];

/* The commands that use GL. */
extern const unsigned mk_scopes_that_draw;

/* Where options come from. */
typedef struct MkOptionSource {
    MkScope scope;
    const char *dashes; /* "--" if names are written with them, else "" */
    const char *folder; /* that paths are relative to, or NULL */
    MkWhere where;      /* its strings must outlive the options */
    MkArena *arena;
    MkDiag *diag;
    const char *const *other_keys; /* what else a name may be a misspelling of, or NULL */
} MkOptionSource;

/* Reports a name that is unknown there, with the nearest that is known. */
const MkOption *mk_option_find(const char *name, const MkOptionSource *source);

/* `text` is NULL to turn a flag on. */
bool mk_option_set(MkOptions *options, const MkOption *option, const char *text,
                   const MkOptionSource *source);

void mk_option_mark_given(MkOptions *options, const MkOption *option, bool is_given);
/* Lays whatever was given in `upper` over `lower`. Repeatable options add up. */
bool mk_options_overlay(MkOptions *lower, const MkOptions *upper, MkArena *arena, MkDiag *diag);

/* Calls `write` with each value that was given and that the scope allows, documents aside. Paths
 * are relative to `folder`, or absolute if that is NULL. */
typedef void MkOptionWriter(const MkOption *option, const char *value, MkBuffer *out);
void mk_options_spell(const MkOptions *options, MkScope scope, const char *folder,
                      MkOptionWriter *write, MkBuffer *out);

/* Refuses options that contradict each other. */
bool mk_options_check(const MkOptions *options, MkWhere where, MkDiag *diag);

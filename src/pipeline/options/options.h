/* Every option's value. One table describes them all, for the command line, its help, logs and
 * suites. */
#pragma once

#include "documents/stage/world_file.h"
#include "image/compare.h"
#include "import/lua/script.h"
#include "render/camera.h"
#include "render/renderer.h"
#include "render/style.h"
#include "scene/frame_times.h"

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

/* A document by file or by name, or written out as JSON where it was asked for. */
typedef struct MkReference {
    const char *text;
    MkWhere where;
} MkReference;

static inline bool mk_reference_is_inline(MkReference reference) {
    return reference.text[0] == '{';
}

/* Part `number`, from 1, of `count`. Zero is the whole. */
typedef struct MkShard {
    int number, count;
} MkShard;

enum { MK_MOST_OPTIONS = 96 };

/* A plain value, which may be copied. Its strings belong to the arena that it was filled from. */
typedef struct MkOptions {
    MkLoadSettings load;

    MkReference pose;
    MkStrings assignments;

    MkReference camera;
    double azimuth, elevation;
    MkProjection projection;

    MkSize size;
    MkStyle style;   /* only what was given counts: see mk_options_style */
    unsigned passes; /* a bit for each MkPass */
    MkBackendChoice gl;

    const char *output, *state, *keypoints;
    const char *snapshots, *record, *play;
    bool exercise, trace, hud;

    MkTolerance tolerance; /* see mk_options_tolerance */
    const char *diff, *report, *junit;
    MkStrings filters;
    bool update;
    int jobs;

    MkStrings poses;
    bool sweep, random_camera, labels, resume;
    int random, seed, views, columns, padding;
    MkSize cell;
    const char *title, *atlas, *frames, *assemble;
    MkShard shard;

    MkStrings clips, arcs;

    double time, from, to, fps;
    int count;
    const char *follow;
    bool in_place, caption;

    bool json, dot;
    bool strict, quiet, help, version;

    bool given[MK_MOST_OPTIONS]; /* by place in the table */
} MkOptions;

MkOptions mk_options_default(void);

#define MK_GIVEN(options, field) mk_options_given(options, offsetof(MkOptions, field))
bool mk_options_given(const MkOptions *options, size_t offset);

/* Makes it count as not given. */
#define MK_FORGET(options, field) mk_options_forget(options, offsetof(MkOptions, field))
void mk_options_forget(MkOptions *options, size_t offset);

/* The look, or `usual` if none was given, with the options that override it. */
MkStyle mk_options_style(const MkOptions *options, MkLook usual);
MkStyle mk_options_style_for_pass(const MkOptions *options, MkLook usual, MkPass pass);

MkTolerance mk_options_tolerance(const MkOptions *options);
size_t mk_options_jobs(const MkOptions *options);

/* Of several clips, the last counts. */
const char *mk_options_clip(const MkOptions *options);
MkTimeSettings mk_options_pacing(const MkOptions *options);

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
    size_t offset;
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

/* Lays whatever was given in `upper` over `lower`. Repeatable options add up. */
bool mk_options_overlay(MkOptions *lower, const MkOptions *upper, MkArena *arena, MkDiag *diag);

/* Calls `write` with each value that was given and that the scope allows, documents aside. Paths
 * are relative to `folder`, or absolute if that is NULL. */
typedef void MkOptionWriter(const MkOption *option, const char *value, MkBuffer *out);
void mk_options_spell(const MkOptions *options, MkScope scope, const char *folder,
                      MkOptionWriter *write, MkBuffer *out);

/* Refuses options that contradict each other. */
bool mk_options_check(const MkOptions *options, MkWhere where, MkDiag *diag);

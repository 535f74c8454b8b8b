/* What users can ask for, as one small struct for each consumer. The option table fills them all,
 * from the command line, a suite or a log's header. They are plain values, which may be copied;
 * their strings belong to the arena that they were filled from. A string that was not given is
 * NULL. */
#pragma once

#include "documents/stage/load_settings.h"
#include "image/compare.h"
#include "render/renderer.h"
#include "scene/frame_times.h"

/* A document that is named, or written out as JSON in the place where it was asked for. */
typedef struct MkReference {
    const char *text;
    MkWhere where;
} MkReference;

static inline bool mk_reference_is_inline(MkReference reference) {
    return reference.text[0] == '{';
}

typedef struct MkPoseSettings {
    MkReference file;
    MkStrings assignments; /* each is "KEY[.AXIS]=VALUE" */
    MkStrings clips;       /* only a sheet plays more than the last */
    MkOptionalDouble time;
    bool in_place; /* drops a clip's travel over the ground */
} MkPoseSettings;

/* Returns the one clip that counts, or NULL. */
const char *mk_pose_settings_clip(const MkPoseSettings *settings);

typedef struct MkCameraSettings {
    MkReference file; /* may also be one of mk_camera_names */
    MkOptionalDouble azimuth, elevation;
    MK_OPTIONAL(MkProjection) projection;
    const char *follow;
} MkCameraSettings;

typedef struct MkPictureSettings {
    MK_OPTIONAL(MkSize) size;
    /* The command chooses the look if that is not set, and the look chooses the next three. */
    MK_OPTIONAL(MkLook) look;
    MK_OPTIONAL(MkColor) background;
    MK_OPTIONAL(int) aa;
    MK_OPTIONAL(MkSpheres) spheres;
    double light;
    MkCull cull;
    bool no_specular, no_zbuffer, wireframe, circle, finest;
    unsigned passes; /* a bit for each MkPass; only a folder of frames takes several */
    MkStrings arcs;
    bool caption;
} MkPictureSettings;

MkSize mk_picture_size(const MkPictureSettings *settings);
MkPass mk_picture_pass(const MkPictureSettings *settings);
MkStyle mk_picture_style(const MkPictureSettings *settings, MkLook usual);

/* All that decides a picture of one puppet or stage. */
typedef struct MkShotSettings {
    MkLoadSettings load;
    MkPoseSettings pose;
    MkCameraSettings camera;
    MkPictureSettings picture;
} MkShotSettings;

/* What does the drawing. */
typedef struct MkWorkerSettings {
    MkBackendChoice renderer;
    MK_OPTIONAL(int) jobs;
} MkWorkerSettings;

size_t mk_worker_count(const MkWorkerSettings *settings);

/* The files that a picture and its description go to. */
typedef struct MkOutputSettings {
    const char *picture, *state, *keypoints;
} MkOutputSettings;

typedef struct MkReplaySettings {
    const char *snapshots, *record, *play;
    bool exercise, trace, hud;
} MkReplaySettings;

typedef struct MkCompareSettings {
    bool exact;
    MK_OPTIONAL(int) tolerance, max_cluster, max_pixels;
    const char *diff;
} MkCompareSettings;

MkTolerance mk_compare_tolerance(const MkCompareSettings *settings, MkPass pass);

typedef struct MkSuiteSettings {
    const char *report, *junit;
    MkStrings filters;
    bool update;
} MkSuiteSettings;

/* Which cells a sheet has, besides those that clips and times give. */
typedef struct MkCellSettings {
    MkSize size;
    MkStrings poses;
    bool sweep, random_camera;
    int random, seed, views;
} MkCellSettings;

/* How the cells are put together. */
typedef struct MkLayoutSettings {
    int columns, padding;
    MK_OPTIONAL(bool) labels;
    const char *title, *atlas;
} MkLayoutSettings;

/* Share `number`, counted from 1, of `count`. A zeroed one means the whole. */
typedef struct MkShard {
    int number, count;
} MkShard;

/* How the cells are kept in a folder, as a file each. */
typedef struct MkFolderSettings {
    const char *frames, *assemble;
    MkShard shard;
    bool resume;
} MkFolderSettings;

/* What a command says, and in which form. */
typedef struct MkConsoleSettings {
    bool json, dot, strict, quiet, help, version;
} MkConsoleSettings;

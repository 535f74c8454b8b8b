/* Key-framed motion for one rig. Any instant can be had directly. */
#pragma once

#include "render/camera.h"
#include "rig/partial_pose.h"
#include "rig/track.h"

/* What a track drives. The rig's degrees of freedom have a channel each, from MK_CHANNEL_DOFS on.
 */
typedef enum MkChannel {
    MK_CHANNEL_POSITION = 0,
    MK_CHANNEL_ORIENTATION = 3,
    MK_CHANNEL_EYE = 4,
    MK_CHANNEL_TARGET = 7,
    MK_CHANNEL_UP = 10,
    MK_CHANNEL_FOV = 13,
    MK_CHANNEL_HEIGHT,
    MK_CHANNEL_NEAR,
    MK_CHANNEL_FAR,
    MK_CHANNEL_AZIMUTH,
    MK_CHANNEL_ELEVATION,
    MK_CHANNEL_DOFS,
} MkChannel;

static inline size_t mk_dof_channel(size_t dof) {
    return MK_CHANNEL_DOFS + dof;
}

/* Zero holds nothing, and may be freed. */
typedef struct MkClip {
    const MkRig *rig;
    MK_ARRAY(MkTrack) tracks; /* for the channels that some key names */
    double duration;
    bool loops;
    bool has_camera;
    MkCameraRequest camera; /* what its keys state; the values are the tracks' */
} MkClip;

void mk_clip_free(MkClip *clip);

/* NULL if it leaves that channel alone. */
const MkTrack *mk_clip_track(const MkClip *clip, size_t channel);

/* Makes it leave that channel alone. */
void mk_clip_drop(MkClip *clip, size_t channel);

/* Moves each channel that it drives towards its value: all the way at a weight of 1. `in_place`
 * takes x and z as 0. */
void mk_clip_sample(const MkClip *clip, double time, double weight, bool in_place, MkPose *pose);

/* Sets the mask's entry to `driven` for each member of a pose that the clip drives. */
void mk_clip_mark(const MkClip *clip, bool driven, MkPoseMask *mask);
/* Whether the channel's keys are quaternions, and not single numbers. */
bool mk_clip_channel_is_rotation(const MkClip *clip, size_t channel);
/* At the pose's own time, with the clip's position and orientation relative to the pose's. */
void mk_clip_play(const MkClip *clip, MkPose *pose);

MkCameraRequest mk_clip_camera(const MkClip *clip, double time);

/* From its start to its end, over the ground. */
vec3s mk_clip_travel(const MkClip *clip);

/* What each round of a loop adds to the position. */
vec3s mk_clip_gain(const MkClip *clip);

/* At least as far as it moves the puppet within its duration. */
float mk_clip_reach(const MkClip *clip);

/* The field of a request that a channel from MK_CHANNEL_EYE to MK_CHANNEL_FAR drives. */
float *mk_camera_channel(MkCameraRequest *request, size_t channel, MkCameraField *field);

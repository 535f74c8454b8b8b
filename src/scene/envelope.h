/* A model's slides, scales and morph weights have no limits, so the room that it can take up
 * depends on the poses and clips that it is given. An envelope records how far those go. */
#pragma once

#include "rig/clip.h"

/* A zeroed envelope records nothing, which suits a rig that has no models. */
typedef struct MkEnvelope {
    double *largest; /* the greatest magnitude of each degree of freedom, other than a rotation */
} MkEnvelope;

/* Starts with the rest pose. The arena owns the memory. */
bool mk_envelope_init(MkEnvelope *envelope, const MkRig *rig, MkArena *arena, MkDiag *diag);

/* Afterwards, the envelope also holds any blend of these values with those that it held. */
void mk_envelope_add_pose(MkEnvelope envelope, const MkRig *rig, const MkPose *pose);
void mk_envelope_add_clip(MkEnvelope envelope, const MkClip *clip);

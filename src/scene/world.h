/* All that can be drawn: one puppet, or a stage of actors. It never changes once it is loaded, and
 * its state is a function of the time. */
#pragma once

#include "import/asset_cache.h"
#include "scene/index.h"

/* The time over which something happens. It is empty if nothing moves. */
typedef struct MkSpan {
    double from, to;
    bool loops;
} MkSpan;

typedef struct MkWorld {
    bool
        is_stage; /* matters only where users see a difference: names, JSON, cameras and refusals */
    /* What a user's pose applies to: the puppet, or for a stage a bare root that carries it all. */
    const MkRig *rig;
    MkActor *actors; /* a lone puppet is one without a name, which is always present */
    size_t actor_count;
    MkIndex index;
    MkSpan span;
    bool travels; /* a loop takes something further with each round */
    size_t part_count, node_count, orbit_count, feature_count, most_values;
    MkEnvironment environment;
    MkCameraRequest camera; /* a stage's own, or a lone script's */

    MK_ARRAY(MkPuppet *) puppets; /* it owns these, and the next */
    MK_ARRAY(MkClip *) clips;
    MkAssetCache asset_cache; /* holds the meshes and textures of all its puppets */
    MkArena arena;
} MkWorld;

/* Each takes the rig or clip over, whatever the result. */
MkPuppet *mk_world_keep_rig(MkWorld *world, MkRig *rig, MkDiag *diag);
MkClip *mk_world_keep_clip(MkWorld *world, MkClip *clip, MkDiag *diag);

/* Numbers the parts, finds the span unless that is set, and builds the index. Call once the actors
 * are complete. */
bool mk_world_finish(MkWorld *world, MkDiag *diag);
void mk_world_free(MkWorld *world);

/* An actor's pose when the whole has that one, which also gives the time. False if it is absent.
 * `pose` needs room for `most_values`. */
bool mk_world_pose(const MkWorld *world, const MkActor *actor, const MkPose *whole, MkPose *pose);

/* Takes points from a stage's own space to where that pose of the whole puts them. */
mat4s mk_world_matrix(const MkPose *whole);

typedef struct MkNodeRef {
    const MkActor *actor; /* NULL for none */
    uint32_t node;
} MkNodeRef;

/* "NODE", or on a stage "ACTOR" or "ACTOR/NODE". */
bool mk_world_find_node(const MkWorld *world, const char *name, MkWhere where, MkNodeRef *found,
                        MkDiag *diag);

/* Where the node is. If its actor is absent, that is where it left or will appear, and the result
 * is false. `scratch` is as a pose above. */
bool mk_world_locate(const MkWorld *world, MkNodeRef node, const MkPose *whole, MkPose *scratch,
                     vec3s *position);

/* The actor that has the part with this number, which must exist. */
const MkActor *mk_world_owner(const MkWorld *world, uint32_t id);

/* A key as users see it: on a stage, after its actor's name and a slash. */
MkPhrase mk_actor_key(const char *actor, const char *key);
MkPhrase mk_node_ref_name(MkNodeRef node);

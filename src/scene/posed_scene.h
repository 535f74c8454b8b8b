/* Posed geometry: where every node is at one instant, and each part's mesh as it then stands. This
 * is the only place where a pose becomes geometry. Drawing, bounds, framing, keypoints and lint all
 * read the result, so they agree. */
#pragma once

#include "render/draw_list.h"
#include "rig/pose.h"
#include "scene/skinning.h"

/* Holds one of a rig's features once it is posed. A light goes into the draw list instead. */
typedef union MkPlacedFeature {
    MkBend bend;
    MkLevel level;
} MkPlacedFeature;

/* Points to one actor's share of the scene's arrays. */
typedef struct MkPosedActor {
    const MkRig *rig;
    const char *name;          /* NULL for a lone puppet */
    mat4s *world;              /* a matrix for each of the rig's nodes, without the wind */
    MkDrawItem *items;         /* for each of its parts */
    MkPlacedFeature *features; /* for each of its features */
} MkPosedActor;

/* A zeroed scene holds nothing, and may be freed. It borrows its rigs. */
typedef struct MkPosedScene {
    MkPosedActor *actors;
    size_t actor_count;
    mat4s *world;
    size_t node_count;
    MkPlacedFeature *features;
    size_t feature_count;
    MkSkinning skinning;
    MkDrawList list; /* an item for each part of each actor, in tree order, and then any lines */
} MkPosedScene;

typedef struct MkSceneCapacity {
    size_t actors, nodes, items, features;
    MkDeformedSize deformed;
} MkSceneCapacity;

/* Holds what differs between actors that share a rig. A zeroed identity suits a lone puppet. */
typedef struct MkActorIdentity {
    const char *name;
    uint32_t first_id;                 /* its parts are numbered from first_id + 1 */
    const MkSubmesh *const *materials; /* as in MkActor */
} MkActorIdentity;

/* Makes room for all that the scene will ever hold, so that filling it cannot fail. */
bool mk_posed_scene_reserve(MkPosedScene *scene, MkSceneCapacity capacity, MkDiag *diag);
void mk_posed_scene_clear(MkPosedScene *scene);
void mk_posed_scene_add(MkPosedScene *scene, const MkRig *rig, const MkPose *pose,
                        MkActorIdentity identity);
void mk_posed_scene_free(MkPosedScene *scene);

/* These take the same steps for a scene of one puppet, which starts in its rest pose. */
bool mk_posed_scene_init(MkPosedScene *scene, const MkRig *rig, MkDiag *diag);
void mk_posed_scene_set(MkPosedScene *scene, const MkRig *rig, const MkPose *pose);

/* Returns where a node is drawn, once the wind on its ancestors has moved it. */
vec3s mk_posed_position(const MkPosedActor *actor, uint32_t node, MkInheritedFeatures inherited);
/* Returns the innermost level of detail that a node with these features belongs to, or NULL. */
const MkLevel *mk_posed_level(const MkPosedActor *actor, MkInheritedFeatures inherited);

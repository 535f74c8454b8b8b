/* A loaded puppet. It never changes, so any number of poses may share it. */
#pragma once

#include "base/memory.h"
#include "base/path.h"
#include "mesh/mesh.h"
#include "rig/keys.h"
#include "rig/tree.h"

typedef enum MkJointFrame { MK_JOINT_FRAME_OWN, MK_JOINT_FRAME_PARENT } MkJointFrame;

/* Which joint a click on a part toggles. */
typedef enum MkPickRule { MK_PICK_DIRECT, MK_PICK_NEAREST } MkPickRule;

typedef struct MkRigOptions {
    MkJointFrame joint_frame;
    MkPickRule pick;
    const char *head; /* a joint's key, or NULL to go by names */

    int max_nodes;

} MkRigOptions;

/* Among the rig's features, the nearest of each kind above a node; or MK_NONE. */
typedef struct MkInheritedFeatures {
    uint32_t sway, level;
} MkInheritedFeatures;

#define MK_NO_FEATURES ((MkInheritedFeatures){MK_NONE, MK_NONE})

/* Its number, as users see it, is its index plus one. Each joint below may be MK_NONE. */
typedef struct MkPart {
    uint32_t node;
    uint32_t mover;                /* the nearest joint above it */
    uint32_t free_mover;           /* the nearest that has a free axis */
    uint32_t toggles;              /* the joint that a click on it toggles */
    MkInheritedFeatures inherited; /* its own sway counts */
    const MkMesh *mesh;
} MkPart;

/* A node that has a trait. */
typedef struct MkFeature {
    const MkTrait *trait;
    uint32_t node;
    MkInheritedFeatures inherited;
    float reach; /* of a level: that of the finest beside it, at rest and in its own units */
} MkFeature;

typedef struct MkJoint {
    uint32_t node;
    uint32_t parent;               /* the nearest joint above it, or MK_NONE */
    uint32_t first_dof, dof_count; /* its run of the rig's degrees of freedom */
    uint32_t main_dof; /* the first that is free, or else the first; a bare number sets it */
    uint32_t yaw_dof;  /* the free one that turns it about its own vertical, or MK_NONE */
    bool is_free;      /* some degree of freedom is */
    bool is_pickable;
    MkInheritedFeatures inherited;
} MkJoint;

typedef struct MkRig {
    MkBlueprint blueprint;
    MkJointFrame joint_frame;
    MkNode *nodes; /* parents before children */
    size_t node_count;
    MkPart *parts;
    size_t part_count;
    MkJoint *joints;
    size_t joint_count;
    MkDof *dofs; /* of all the joints, in their order */
    size_t dof_count;
    size_t value_count; /* how many numbers a pose holds for them */
    MkKeys part_keys;
    MkKeys joint_keys;
    uint32_t head;                       /* a joint, or MK_NONE */
    double shortest_period, loop_period; /* of its motions; 0 if it has none */
    bool loop_jumps;                     /* they have no common period that is short enough */
    size_t orbit_count;                  /* of nodes that show theirs */
    MkFeature *features;
    size_t feature_count, light_count;

} MkRig;

/* Takes over the blueprint, whatever the result. Before the rig is used, the importer must give
 * each part its mesh, and then call mk_rig_list_features. The meshes must outlive the rig. */
MkRig *mk_rig_build(MkBlueprint *blueprint, const MkRigOptions *options, MkDiag *diag);
void mk_rig_free(MkRig *rig);

static inline const MkNodeDef *mk_rig_definition(const MkRig *rig, uint32_t node) {
    return mk_blueprint_node(&rig->blueprint, rig->nodes[node].definition);
}

static inline MkKeyText mk_joint_key(const MkRig *rig, size_t joint) {
    return mk_keys_text(&rig->joint_keys, joint);
}

static inline MkKeyText mk_part_key(const MkRig *rig, size_t part) {
    return mk_keys_text(&rig->part_keys, part);
}

/* The names of a joint's degrees of freedom, and then NULL. */
typedef struct MkDofNames {
    const char *names[MK_MAX_JOINT_DOFS + 1];
} MkDofNames;

MkDofNames mk_joint_dof_names(const MkRig *rig, uint32_t joint);
/* Takes the name in any letter case. Returns MK_NONE if the joint has no such degree of freedom. */
uint32_t mk_joint_find_dof(const MkRig *rig, uint32_t joint, const char *name);
/* Returns the name that users know it by, such as "head.y". */
MkPhrase mk_dof_key(const MkRig *rig, size_t dof);
/* Reads such a name, or a joint's key, which means its main degree of freedom. Reports a name that
 * is unknown, and one of something that a single number cannot set. */
bool mk_rig_find_dof(const MkRig *rig, const char *text, MkWhere where, uint32_t *dof,
                     MkDiag *diag);
/* The second of those checks, for a degree of freedom that was found in another way. */
bool mk_rig_require_scalar(const MkRig *rig, uint32_t dof, MkWhere where, MkDiag *diag);

const char *mk_rig_node_name(const MkRig *rig, uint32_t node);

/* NULL if it has none. */
const MkTrait *mk_rig_trait(const MkRig *rig, uint32_t node);

/* Its parent as the script sees it, which knows nothing of the node that add_level puts between. */
uint32_t mk_rig_scripted_parent(const MkRig *rig, uint32_t node);

/* By a joint's key, a part's, or else the first node of that name. Reports a miss. */
bool mk_rig_find_node(const MkRig *rig, const char *name, MkWhere where, uint32_t *node,
                      MkDiag *diag);

/* The script's line that made the node. */
MkWhere mk_rig_node_where(const MkRig *rig, uint32_t node);

/* The script itself. */
const char *mk_rig_path(const MkRig *rig);

const char *mk_part_mesh_id(const MkRig *rig, size_t part);

/* Black if the script gave it none. */
MkMaterial mk_part_material(const MkRig *rig, size_t part);

/* Whether it takes its materials from its mesh. */
bool mk_part_uses_mesh_materials(const MkRig *rig, size_t part);

/* Of those, or of its own. */
uint64_t mk_part_material_hash(const MkRig *rig, size_t part);

/* What would let a click toggle a free joint that none does. */
const char *mk_cure_for_unpickable(const MkRig *rig, uint32_t joint);

/* Counts the independent ways in which it can move. A quaternion gives three. */
size_t mk_rig_count_free_dofs(const MkRig *rig);

/* Counts those that the mouse can reach: each pickable joint's main one, and the head's yaw. */
size_t mk_rig_count_interactive_dofs(const MkRig *rig);

/* Of its meshes, materials and joint names: what its matrices do not tell. */
uint64_t mk_rig_hash(const MkRig *rig);

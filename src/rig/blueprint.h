/* What a script defined, attached or not, as plain arrays that can cross a pipe. */
#pragma once

#include "base/buffer.h"
#include "mesh/material.h"
#include "render/camera.h"
#include "rig/dof.h"

/* An index that refers to nothing. */
#define MK_NONE UINT32_MAX

/* A place in a script. `file` is an offset into the blueprint's strings. */
typedef struct MkOrigin {
    uint32_t file;
    int line;
} MkOrigin;

/* The rig sets the pointers. */
typedef struct MkMaterialDef {
    MkMaterial material;
    MkOrigin origin;
    bool has_finish;
    MkFinish finish;
    uint32_t texture; /* an offset into the strings, or 0 for none */
    MkOrigin texture_origin;
} MkMaterialDef;

typedef enum MkTraitKind { MK_TRAIT_LAMP, MK_TRAIT_SUN, MK_TRAIT_SWAY, MK_TRAIT_LEVEL } MkTraitKind;

/* What few nodes have, kept apart so that the rest stay small. */
typedef struct MkTrait {
    MkTraitKind kind;
    union {
        struct {
            vec3s color;
            float range; /* at which a lamp has faded out; 0 for never */
        } light;
        struct {
            vec3s lean; /* of a point one unit up */
            double period;
        } sway;
        struct {
            float from, to; /* the sizes on screen at which it shows; the finest goes to infinity */
        } level;
    };
} MkTrait;

typedef enum MkMotionKind { MK_MOTION_SPIN, MK_MOTION_SWING, MK_MOTION_DRIFT } MkMotionKind;

/* A transform that depends on the time, among a node's others. */
typedef struct MkMotion {
    mat4s after;   /* the fixed transforms that were called for between it and the next motion */
    double period; /* seconds; negative to run backwards */
    double phase;  /* periods that have passed at time 0 */
    MkMotionKind kind;
    MkAxis axis;
    float degrees;    /* of a swing, to either side */
    vec3s travel;     /* of a drift */
    uint32_t earlier; /* the node's motion before it, or MK_NONE */
} MkMotion;

typedef enum MkNodeKind { MK_NODE_GROUP, MK_NODE_PART, MK_NODE_JOINT } MkNodeKind;

typedef struct MkNodeDef {
    mat4s transform; /* up to its first motion */
    uint32_t motion; /* its last, or MK_NONE */
    MkColor orbit;   /* transparent unless that is shown */
    uint32_t trait;  /* or MK_NONE */
    float coarsest;  /* where its latest level of detail starts; infinite before it has one */
    MkNodeKind kind;
    uint32_t name; /* an offset into the strings */
    union {
        struct {               /* of a part */
            uint32_t mesh;     /* an index into mesh_ids */
            uint32_t material; /* an index into materials, or MK_NONE */
        };
        struct {                /* of a joint */
            uint32_t first_dof; /* an index into dofs */
            uint32_t dof_count; /* from 1 to MK_MAX_JOINT_DOFS */
        };
    };
    MkOrigin origin;
} MkNodeDef;

/* One call of add_child. */
typedef struct MkLink {
    uint32_t parent, child;
    MkOrigin origin;
} MkLink;

/* What a script says of its surroundings. */
typedef struct MkEnvironment {
    MkColor background; /* transparent for the look's */

    bool has_ambient;
    vec3s ambient;
    MkCameraRequest camera; /* states nothing unless the script has one */
} MkEnvironment;

typedef struct MkBlueprint {
    MkBuffer strings; /* each with its NUL; the first is the path of the script */
    MK_ARRAY(MkNodeDef) nodes;
    MK_ARRAY(MkLink) links; /* in the order of the calls */
    MK_ARRAY(MkDofDef) dofs;
    MK_ARRAY(MkMaterialDef) materials;
    MkIndexArray mesh_ids; /* offsets into the strings, without repeats */
    MK_ARRAY(MkMotion) motions;
    MK_ARRAY(MkTrait) traits;
    MkEnvironment environment;
    uint32_t root;
} MkBlueprint;

static inline const MkNodeDef *mk_blueprint_node(const MkBlueprint *blueprint, uint32_t index) {
    return &blueprint->nodes.items[index];
}

static inline const char *mk_blueprint_string(const MkBlueprint *blueprint, uint32_t offset) {
    return blueprint->strings.data + offset;
}

const char *mk_blueprint_mesh_id(const MkBlueprint *blueprint, uint32_t mesh);
MkWhere mk_blueprint_where(const MkBlueprint *blueprint, MkOrigin origin);

/* Returns its offset. */
uint32_t mk_blueprint_add_string(MkBlueprint *blueprint, const char *text);

/* The bytes that it holds. */
size_t mk_blueprint_size(const MkBlueprint *blueprint);

void mk_blueprint_pack(const MkBlueprint *blueprint, MkBuffer *out);
bool mk_blueprint_unpack(MkBlueprint *blueprint, MkBytes packed, MkDiag *diag);
void mk_blueprint_free(MkBlueprint *blueprint);

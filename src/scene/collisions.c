#include "scene/collisions.h"

#include "mesh/primitives.h"
#include "scene/framing.h"
#include "scene/skin_weights.h"

/* Only the largest bodies are tested, and none that is smaller than this share of the figure. */
enum { MAX_BODIES = 400 };
static const float MIN_BODY_RADIUS = 0.02F;

/* A body is a rigid shape that moves with one node. */
typedef struct MkBody {
    uint32_t node, mover;
    const MkMesh *mesh;
    mat4s local;
    float radius;
} Body;

typedef struct MkBodyPair {
    uint32_t a, b;
} BodyPair;

/* The body is scaled about its centre. */
static MkSolid solid_of(const Body *body, const mat4s *world, float scale) {
    const vec3s centre = mk_box_centre(body->mesh->bounds);
    const mat4s shrink = mk_mat4_mul(mk_translation(glms_vec3_scale(centre, 1 - scale)),
                                     mk_scaling(glms_vec3_fill(scale)));
    return mk_solid(body->mesh, mk_mat4_mul(mk_mat4_mul(world[body->node], body->local), shrink));
}

/* Grows each joint's box, in its own space, to hold the vertices on which it weighs most. */
static void add_skin(const MkPosedActor *actor, size_t index, const MkInverse *inverses,
                     MkBox *boxes) {
    const MkDrawItem *item = &actor->items[index];
    for (size_t i = 0; i < item->mesh->vertex_count; i++) {
        const uint32_t heaviest = item->mesh->deformer->heaviest_bones.items[i];
        if (heaviest == MK_NO_BONE)
            continue;
        const uint32_t joint = mk_bone_joint(actor->rig, &actor->rig->parts[index], heaviest);
        boxes[joint] = mk_box_with_point(
            boxes[joint],
            mk_untransform(&inverses[joint],
                           mk_transform_point(&item->model, item->mesh->vertices[i].position)));
    }
}

static bool add_bodies(MkCollider *collider, const MkPosedActor *actor, MkDiag *diag) {
    const MkRig *rig = collider->rig;
    MkBox *boxes = mk_alloc(rig->joint_count, sizeof *boxes, diag);
    MkInverse *inverses = boxes ? mk_alloc(rig->joint_count, sizeof *inverses, diag) : NULL;
    for (size_t i = 0; inverses && i < rig->joint_count; i++) {
        boxes[i] = MK_EMPTY_BOX;
        inverses[i] = mk_inverse(actor->world[rig->joints[i].node]);
    }
    for (size_t i = 0; inverses && i < rig->part_count; i++) {
        const MkPart *part = &rig->parts[i];
        if (!part->is_hidden && mk_part_is_skinned(part))
            add_skin(actor, i, inverses, boxes);
        else if (!part->is_hidden)
            mk_array_push(&collider->bodies, (Body){part->node, part->free_mover, part->mesh,
                                                    .local = glms_mat4_identity()});
    }
    for (uint32_t i = 0; inverses && i < rig->joint_count; i++)
        if (boxes[i].min.x <= boxes[i].max.x)
            mk_array_push(&collider->bodies,
                          (Body){rig->joints[i].node, i, collider->sphere,
                                 .local = mk_mat4_mul(
                                     mk_translation(mk_box_centre(boxes[i])),
                                     mk_scaling(glms_vec3_scale(
                                         glms_vec3_sub(boxes[i].max, boxes[i].min), 0.5F)))});
    const bool ok = inverses && mk_array_check(&collider->bodies, diag);
    free(boxes);
    free(inverses);
    return ok;
}

static int compare_bodies(const void *left, const void *right) {
    const Body *a = left;
    const Body *b = right;
    return a->radius != b->radius ? (a->radius < b->radius) - (a->radius > b->radius)
                                  : mk_compare_indices(&a->node, &b->node);
}

static void keep_large_bodies(MkCollider *collider, const MkPosedScene *rest) {
    const MkBox bounds = mk_figure_bounds(&rest->list);
    const float least = MIN_BODY_RADIUS * glms_vec3_max(glms_vec3_sub(bounds.max, bounds.min));
    Body *bodies = collider->bodies.items;
    for (size_t i = 0; i < collider->bodies.count; i++)
        bodies[i].radius = solid_of(&bodies[i], rest->world, 1).radius;
    if (bodies)
        qsort(bodies, collider->bodies.count, sizeof *bodies, compare_bodies);
    while (collider->bodies.count > MAX_BODIES ||
           (collider->bodies.count > 0 && mk_array_last(&collider->bodies)->radius < least))
        collider->bodies.count--;
}

static void place_bodies(const MkCollider *collider, const mat4s *world, float scale) {
    for (size_t i = 0; i < collider->bodies.count; i++)
        collider->solids[i] = solid_of(&collider->bodies.items[i], world, scale);
}

bool mk_collider_init(MkCollider *collider, const MkRig *rig, MkDiag *diag) {
    *collider = (MkCollider){rig, .sphere = mk_primitive_create(MK_PRIMITIVE_SPHERE, diag)};
    MkPosedScene rest = {0};
    collider->solids =
        collider->sphere ? mk_alloc(MAX_BODIES, sizeof *collider->solids, diag) : NULL;
    collider->world =
        collider->solids ? mk_alloc(rig->node_count, sizeof *collider->world, diag) : NULL;
    const bool ok = collider->world && mk_posed_scene_init(&rest, rig, diag) &&
                    add_bodies(collider, rest.actors, diag);
    if (ok) {
        keep_large_bodies(collider, &rest);
        place_bodies(collider, rest.world, 1);
    }
    for (uint32_t a = 0; ok && a < collider->bodies.count; a++)
        for (uint32_t b = 0; b < a; b++)
            if (collider->bodies.items[a].mover != collider->bodies.items[b].mover &&
                mk_solids_are_apart(&collider->solids[a], &collider->solids[b], 0))
                mk_array_push(&collider->pairs, (BodyPair){a, b});
    mk_posed_scene_free(&rest);
    return ok && mk_array_check(&collider->pairs, diag);
}

void mk_collider_free(MkCollider *collider) {
    mk_mesh_free(collider->sphere);
    mk_array_free(&collider->bodies);
    mk_array_free(&collider->pairs);
    free(collider->solids);
    free(collider->world);
    *collider = (MkCollider){0};
}

bool mk_pose_collides(const MkCollider *collider, const MkPose *pose) {
    mk_rig_place(collider->rig, pose, collider->world);
    place_bodies(collider, collider->world, MK_SOLID_CORE_SCALE);
    for (size_t i = 0; i < collider->pairs.count; i++)
        if (!mk_solids_are_apart(&collider->solids[collider->pairs.items[i].a],
                                 &collider->solids[collider->pairs.items[i].b], 0))
            return true;
    return false;
}

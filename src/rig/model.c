#include "rig/model.h"

#include "base/decimal.h"
#include "rig/keys.h"

#include <string.h>

const char *mk_model_copy_name(MkModel *model, const char *name, const char *noun, size_t number,
                               MkDiag *diag) {
    if (!name || !*name)
        return mk_arena_copy(&model->arena, mk_phrase("%s_%zu", noun, number).text, diag);
    MkBuffer text = {0};
    size_t size = 0;
    while (*name && text.size <= MK_MAX_NAME_BYTES && !text.failed) {
        mk_utf8_add(&text, mk_utf8_next(&name));
        size = text.size <= MK_MAX_NAME_BYTES ? text.size : size;
    }
    mk_buffer_truncate(&text, size);
    const char *copy =
        mk_buffer_check(&text, diag) ? mk_arena_copy(&model->arena, text.data, diag) : NULL;
    mk_buffer_free(&text);
    return copy;
}

MkMesh *mk_model_add_mesh(MkModel *model, MkMesh *mesh, MkDiag *diag) {
    if (!mesh || mk_array_push(&model->meshes, mesh))
        return mesh;
    mk_mesh_free(mesh);
    mk_fail_memory(diag);
    return NULL;
}

static void decide(MkModelNode *node, bool is_joint) {
    node->is_joint.value = is_joint;
    node->is_joint.is_set = true;
}

static void measure_animation(MkModel *model, MkAnimation *animation) {
    float end = 0;
    for (size_t i = 0; i < animation->curve_count; i++) {
        const MkAnimationCurve *curve = &animation->curves[i];
        end = fmaxf(end, curve->times[curve->key_count - 1]);
        if (curve->property != MK_PROPERTY_WEIGHTS)
            decide(&model->nodes.items[curve->node], true);
    }
    animation->duration = fmin(mk_shortest_decimal(end), MK_MAX_SECONDS);
}

/* Moves the scaling out of a joint's matrix. A matrix that shears or flattens is left whole. */
static void separate_scale(MkModelNode *node) {
    vec3s axes[MK_AXIS_COUNT];
    vec3s lengths;
    for (MkAxis axis = 0; axis < MK_AXIS_COUNT; axis++) {
        lengths.raw[axis] = glms_vec3_norm(mk_column(&node->transform, (int)axis));
        axes[axis] = mk_normalize(mk_column(&node->transform, (int)axis));
    }
    const float volume = glms_vec3_dot(glms_vec3_cross(axes[0], axes[1]), axes[2]);
    if (fabsf(volume) < 0.9999F ||
        (volume > 0 && glms_vec3_distance(lengths, glms_vec3_one()) < 1e-5F))
        return;
    if (volume < 0) {
        axes[0] = glms_vec3_negate(axes[0]);
        lengths.x = -lengths.x;
    }
    for (MkAxis axis = 0; axis < MK_AXIS_COUNT; axis++)
        node->transform.col[axis] = glms_vec4(axes[axis], 0);
    node->scale = glms_vec3_mul(node->scale, lengths);
}

/* In a model with a skin, the joints are the skeleton, including bones that pull on nothing. A
 * rigid figure does not say where it bends, so there each node is one. The exception is a mesh that
 * is named after another node, such as its pivot, whose key would otherwise need a number. */
static void choose_joints(MkModel *model, const MkKeys *names) {
    MkModelNode *nodes = model->nodes.items;
    bool has_skin = false;
    for (size_t i = 0; i < model->nodes.count; i++)
        has_skin |= nodes[i].skin != NULL;
    for (size_t i = 0; i < model->nodes.count; i++) {
        MkModelNode *node = &nodes[i];
        const bool is_under_joint = node->parent != MK_NONE && nodes[node->parent].is_joint.value;
        const bool has_children = i + 1 < model->nodes.count && nodes[i + 1].parent == i;
        const bool is_empty = !node->mesh && !node->camera && !node->light;
        if (!node->is_joint.is_set)
            decide(node, has_skin ? is_under_joint && is_empty
                                  : has_children || is_empty ||
                                        (node->mesh && names->keys[i].ordinal == 0));
        if (node->is_joint.value)
            separate_scale(node);
    }
}

bool mk_model_finish(MkModel *model, MkDiag *diag) {
    MkKeys names = {0};
    model->adapted = mk_arena_alloc(&model->arena, 1, sizeof *model->adapted, diag);
    const bool ok = model->adapted && mk_array_check(&model->nodes, diag) &&
                    mk_array_check(&model->animations, diag) &&
                    mk_keys_init(&names, model->nodes.count, diag);
    if (ok) {
        for (size_t i = 0; i < model->animations.count; i++)
            measure_animation(model, &model->animations.items[i]);
        for (size_t i = 0; i < model->nodes.count; i++)
            names.keys[i].name = model->nodes.items[i].name;
        mk_keys_number(&names);
        choose_joints(model, &names);
    }
    mk_keys_free(&names);
    return ok;
}

void mk_model_free(MkModel *model) {
    for (size_t i = 0; i < model->meshes.count; i++)
        mk_mesh_free(model->meshes.items[i]);
    mk_array_free(&model->meshes);
    mk_array_free(&model->nodes);
    mk_array_free(&model->animations);
    if (model->adapted)
        mk_arena_free(model->adapted);
    mk_arena_free(&model->arena);
}

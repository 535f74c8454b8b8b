#include "scene/draw_list.h"

#include "mesh/primitives.h"

/* Gusts travel with the wind, so that neighbours sway a little apart. In radians to a unit. */
static const float GUST_LAG = 0.7F;

bool mk_draw_list_reserve(MkDrawList *list, MkCapacity capacity, MkDiag *diag) {
    *list = (MkDrawList){.items = mk_alloc(capacity.items, sizeof *list->items, diag)};
    list->world = list->items ? mk_alloc(capacity.nodes, sizeof *list->world, diag) : NULL;
    list->drawn = list->world ? mk_alloc(capacity.puppets, sizeof *list->drawn, diag) : NULL;
    list->features = list->drawn ? mk_alloc(capacity.features, sizeof *list->features, diag) : NULL;
    return list->features != NULL;
}

void mk_draw_list_clear(MkDrawList *list) {
    list->count = list->node_count = list->drawn_count = list->feature_count = list->light_count =
        0;
}

/* Heights count in the node's own units, so that a larger copy bends to the same shape. */
static MkBend bend_of(const MkTrait *trait, const mat4s *world, const MkPose *pose) {
    const vec3s origin = mk_column(world, 3);
    const vec3s lean = glms_quat_rotatev(pose->orientation, trait->sway.lean);
    const vec3s up = glms_quat_rotatev(pose->orientation, mk_vec3(0, 1, 0));
    const double wave = sin(2 * M_PI * fmod(pose->time / trait->sway.period, 1) -
                            GUST_LAG * glms_vec3_dot(origin, glms_vec3_normalize(lean)));
    const double unit = mk_distortion(world).reach / sqrt(3);
    return (MkBend){glms_vec3_scale(lean, unit > 0 ? (float)(wave / unit) : 0), up,
                    glms_vec3_dot(origin, up)};
}

static float longest_axis(const mat4s *matrix) {
    return sqrtf(
        fmaxf(glms_vec3_norm2(mk_column(matrix, 0)),
              fmaxf(glms_vec3_norm2(mk_column(matrix, 1)), glms_vec3_norm2(mk_column(matrix, 2)))));
}

static void place_features(MkDrawList *list, const MkRig *rig, const MkPose *pose,
                           const mat4s *world) {
    MkPlacedFeature *placed = list->features + list->feature_count;
    list->feature_count += rig->feature_count;
    for (size_t i = 0; i < rig->feature_count; i++) {
        const MkFeature *feature = &rig->features[i];
        const MkTrait *trait = feature->trait;
        const mat4s *own = &world[feature->node];
        if (trait->kind == MK_TRAIT_SWAY)
            placed[i].bend = bend_of(trait, own, pose);
        else if (trait->kind == MK_TRAIT_LEVEL)
            placed[i].level = (MkLevel){
                mk_column(own, 3), feature->reach * longest_axis(own), trait->level.from,
                trait->level.to, feature->outer == MK_NONE ? NULL : &placed[feature->outer].level};
        else
            list->lights[list->light_count++] =
                (MkLight){own->col[trait->kind == MK_TRAIT_LAMP ? 3 : 1], trait->light.color,
                          trait->light.range};
    }
}

/* A sphere moves as a whole, so that it can still be ray-cast. */
static void apply_bend(MkDrawItem *item, const MkBend *bend) {
    const float height = fmaxf(glms_vec3_dot(mk_column(&item->model, 3), bend->up) - bend->base, 0);
    if (item->mesh->is_sphere)
        item->model.col[3] =
            glms_vec4(mk_along(mk_column(&item->model, 3), bend->push, height * height), 1);
    else
        item->bend = bend;
}

void mk_draw_list_add(MkDrawList *list, const MkRig *rig, const MkPose *pose, MkRole role) {
    mat4s *world = list->world + list->node_count;
    const MkPlacedFeature *features = list->features + list->feature_count;
    list->drawn[list->drawn_count++] = (MkDrawn){rig, role.name, list->count, list->node_count};
    list->node_count += rig->node_count;
    mk_rig_place(rig, pose, world);
    place_features(list, rig, pose, world);
    for (uint32_t i = 0; i < rig->part_count; i++) {
        const MkPart *part = &rig->parts[i];
        const MkMaterial *own = role.materials ? role.materials[i] : NULL;
        MkDrawItem *item = &list->items[list->count++];
        *item =
            (MkDrawItem){.model = world[part->node],
                         .mesh = part->mesh,
                         .material = own ? *own : mk_part_material(rig, i),
                         .id = role.first_id + i + 1,
                         .facing = part->mesh->is_billboard ? MK_FACING_UPRIGHT : MK_FACING_FIXED,
                         .uses_runs = !own && mk_part_uses_runs(rig, i),
                         .level = part->level == MK_NONE ? NULL : &features[part->level].level};
        if (part->sway != MK_NONE)
            apply_bend(item, &features[part->sway].bend);
    }
}

void mk_draw_list_add_line(MkDrawList *list, vec3s from, vec3s to, MkColor color) {
    const vec3s along = glms_vec3_sub(to, from);
    if (glms_vec3_norm2(along) == 0)
        return;
    /* Its width is chosen when it is placed. Until then it only needs some. */
    mat4s model =
        glms_mat4_mul(mk_translation(mk_along(from, along, 0.5F)), mk_scaling(glms_vec3_zero()));
    model.col[0] = glms_vec4(along, 0);
    model.col[1] =
        glms_vec4(glms_vec3_scale(glms_vec3_cross(along, mk_vec3(0.31F, 0.57F, 0.76F)), 1e-3F), 0);
    list->items[list->count++] =
        (MkDrawItem){.model = model,
                     .mesh = &mk_unit_square,
                     .material.kd = glms_vec3_divs(mk_vec3(color.r, color.g, color.b), 255),
                     .glow = 1,
                     .facing = MK_FACING_LINE};
}

bool mk_draw_list_init(MkDrawList *list, const MkRig *rig, MkDiag *diag) {
    return mk_draw_list_reserve(
        list, (MkCapacity){1, rig->node_count, rig->part_count, rig->feature_count}, diag);
}

void mk_draw_list_fill(MkDrawList *list, const MkRig *rig, const MkPose *pose) {
    mk_draw_list_clear(list);
    mk_draw_list_add(list, rig, pose, (MkRole){0});
}

void mk_draw_list_free(MkDrawList *list) {
    free(list->drawn);
    free(list->features);
    free(list->items);
    free(list->world);
    *list = (MkDrawList){0};
}

void mk_draw_item_highlight(MkDrawItem *item) {
    const vec3s magenta = {{1, 0.15F, 0.8F}};
    const vec3s lime = {{0.5F, 1, 0.1F}};
    const bool clashes =
        glms_vec3_distance(glms_vec3_clamp(item->material.kd, 0, 1), magenta) < 0.5F;
    item->material =
        (MkMaterial){clashes ? lime : magenta, {{0.2F, 0.2F, 0.2F}}, 20, item->material.finish};
    item->glow = 0.35F; /* so that it shows on the unlit side too */
}

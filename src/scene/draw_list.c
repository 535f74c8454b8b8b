#include "scene/draw_list.h"

#include "mesh/primitives.h"
#include "mesh/reach.h"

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
static MkBend bend_of(const MkTrait *trait, const mat4s *world, const MkPose *pose, vec3s shift) {
    const vec3s origin = mk_column(world, 3);
    const vec3s lean = glms_quat_rotatev(pose->orientation, trait->sway.lean);
    const vec3s up = glms_quat_rotatev(pose->orientation, mk_vec3(0, 1, 0));
    const double wave = sin(2 * M_PI * fmod(pose->time / trait->sway.period, 1) -
                            GUST_LAG * glms_vec3_dot(origin, glms_vec3_normalize(lean)));
    const double unit = mk_distortion(world).reach / sqrt(3);
    return (MkBend){glms_vec3_scale(lean, unit > 0 ? (float)(wave / unit) : 0), up,
                    glms_vec3_dot(origin, up), shift};
}

vec3s mk_drawn_position(const MkDrawList *list, const MkPosedActor *drawn, uint32_t node,
                        MkInheritedFeatures inherited) {
    const vec3s still = mk_column(&list->world[drawn->first_node + node], 3);
    if (inherited.sway == MK_NONE)
        return still;
    const MkBend *bend = &list->features[drawn->first_feature + inherited.sway].bend;
    return glms_vec3_add(still, glms_vec3_add(bend->shift, mk_bend_offset(bend, still)));
}

const MkLevel *mk_drawn_level(const MkDrawList *list, const MkPosedActor *drawn,
                              MkInheritedFeatures inherited) {
    return inherited.level == MK_NONE
               ? NULL
               : &list->features[drawn->first_feature + inherited.level].level;
}

vec3s mk_item_lean(const MkDrawItem *item) {
    if (!item->bend)
        return glms_vec3_zero();
    const float top = mk_placed_reach(item->mesh, &item->model, item->bend->up, false);
    return mk_bend_offset(item->bend, glms_vec3_scale(item->bend->up, top));
}

static void place_features(MkDrawList *list, const MkPosedActor *drawn, const MkPose *pose) {
    const MkRig *rig = drawn->rig;
    for (const MkFeature *feature = rig->features;
         feature && feature < rig->features + rig->feature_count; feature++) {
        const MkTrait *trait = feature->trait;
        const mat4s *own = &list->world[drawn->first_node + feature->node];
        const vec3s still = mk_column(own, 3);
        const MkLevel *level = mk_drawn_level(list, drawn, feature->inherited);
        MkPlacedFeature *placed = &list->features[list->feature_count++];
        if (trait->kind == MK_TRAIT_LEVEL) {
            placed->level = (MkLevel){still, feature->reach * mk_longest_axis(own),
                                      trait->level.from, trait->level.to, level};
            continue;
        }
        const vec3s blown = mk_drawn_position(list, drawn, feature->node, feature->inherited);
        if (trait->kind == MK_TRAIT_SWAY)
            placed->bend = bend_of(trait, own, pose, glms_vec3_sub(blown, still));
        else
            list->lights[list->light_count++] =
                (MkLight){trait->kind == MK_TRAIT_LAMP ? glms_vec4(blown, 1) : own->col[1],
                          trait->light.color, trait->light.range, level};
    }
}

/* A sphere moves as a whole, so that it can still be ray-cast. */
static void apply_bend(MkDrawItem *item, const MkBend *bend) {
    vec3s origin = glms_vec3_add(mk_column(&item->model, 3), bend->shift);
    if (item->mesh->is_sphere)
        origin = glms_vec3_add(origin, mk_bend_offset(bend, origin));
    else
        item->bend = bend;
    item->model.col[3] = glms_vec4(origin, 1);
}

void mk_draw_list_add(MkDrawList *list, const MkRig *rig, const MkPose *pose, MkRole role) {
    mat4s *world = list->world + list->node_count;
    MkPosedActor *drawn = &list->drawn[list->drawn_count++];
    *drawn = (MkPosedActor){rig, role.name, list->count, list->node_count, list->feature_count};
    list->node_count += rig->node_count;
    mk_rig_place(rig, pose, world);
    place_features(list, drawn, pose);
    for (uint32_t i = 0; i < rig->part_count; i++) {
        const MkPart *part = &rig->parts[i];
        const MkSubmesh *own = role.materials ? role.materials[i] : NULL;
        MkDrawItem *item = &list->items[list->count++];
        *item =
            (MkDrawItem){.model = world[part->node],
                         .mesh = part->mesh,
                         .material = own ? own->material : mk_part_material(rig, i),
                         .id = role.first_id + i + 1,
                         .facing = part->mesh->is_billboard ? MK_FACING_UPRIGHT : MK_FACING_FIXED,
                         .level = mk_drawn_level(list, drawn, part->inherited)};
        if (mk_part_uses_mesh_materials(rig, i))
            item->submeshes = own ? own : part->mesh->submeshes;
        if (part->inherited.sway != MK_NONE)
            apply_bend(item, &list->features[drawn->first_feature + part->inherited.sway].bend);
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

#include "scene/arcs.h"

#include "base/path.h"
#include "rig/motion.h"

#include <stdlib.h>
#include <string.h>

enum { MIN_STEPS = 240, STEPS_PER_PERIOD = 48 };

void mk_arcs_set_span(MkArcs *arcs, MkSpan span) {
    double period = 1;
    for (size_t i = 0; i < arcs->count; i++)
        if (arcs->nodes[i].actor->puppet->rig->shortest_period > 0)
            period = fmin(period, arcs->nodes[i].actor->puppet->rig->shortest_period);
    arcs->span = span;
    arcs->steps = (size_t)mk_clamp((span.to - span.from) / period * STEPS_PER_PERIOD, MIN_STEPS,
                                   MK_MAX_ARC_STEPS);
    arcs->pose_hash = 0;
}

bool mk_arcs_init(MkArcs *arcs, const MkWorld *world, MkStrings names, MkDiag *diag) {
    const MkWhere where = {.file = mk_rig_path(world->rig), .key = "--arcs"};
    MK_ARRAY(MkNodeRef) nodes = {0};
    bool ok = true;
    *arcs = (MkArcs){0};
    for (size_t i = 0; i < names.count; i++) {
        MkPath list = mk_path("%s", names.items[i]);
        for (char *rest = list.text; ok && rest;) {
            MkNodeRef node;
            ok = mk_world_find_node(world, mk_trim(strsep(&rest, ",")), where, &node, diag) &&
                 (mk_array_push(&nodes, node) || mk_fail_memory(diag));
        }
    }
    arcs->nodes = nodes.items;
    arcs->count = nodes.count;
    if (ok && arcs->count > 0 && world->span.from == world->span.to)
        mk_warn(diag, "no-motion", where,
                "nothing moves, so there are no arcs" MK_CURE "add a --clip");
    mk_arcs_set_span(arcs, world->span);
    return ok && (arcs->points =
                      mk_alloc(arcs->count * (MK_MAX_ARC_STEPS + 1), sizeof *arcs->points, diag));
}

static void trace(MkArcs *arcs, const MkWorld *world, MkPose world_pose, MkPose *scratch) {
    for (size_t i = 0; i < arcs->count * (arcs->steps + 1); i++) {
        world_pose.time = arcs->span.from + (arcs->span.to - arcs->span.from) *
                                                (double)(i % (arcs->steps + 1)) /
                                                (double)arcs->steps;
        arcs->points[i].is_present =
            mk_world_locate(world, arcs->nodes[i / (arcs->steps + 1)], &world_pose, scratch,
                            &arcs->points[i].position);
    }
}

void mk_arcs_draw(MkArcs *arcs, const MkWorld *world, const MkPose *world_pose, MkPose *scratch,
                  MkDrawList *list) {
    static const MkColor colors[] = {{230, 85, 40, 255},
                                     {35, 130, 220, 255},
                                     {40, 165, 95, 255},
                                     {165, 85, 210, 255},
                                     {225, 165, 20, 255}};
    if (arcs->count == 0)
        return;
    if (mk_pose_hash(world_pose) != arcs->pose_hash)
        trace(arcs, world, *world_pose, scratch);
    arcs->pose_hash = mk_pose_hash(world_pose);
    for (size_t arc = 0; arc < arcs->count; arc++) {
        const MkArcPoint *points = arcs->points + arc * (arcs->steps + 1);
        for (size_t i = 0; i < arcs->steps; i++)
            if (points[i].is_present && points[i + 1].is_present)
                mk_draw_list_add_line(list, points[i].position, points[i + 1].position,
                                      colors[arc % MK_COUNT(colors)]);
    }
}

void mk_arcs_free(MkArcs *arcs) {
    free(arcs->nodes);
    free(arcs->points);
    *arcs = (MkArcs){0};
}

static void draw_orbit(MkDrawList *list, const MkBlueprint *blueprint, const MkNodeDef *node,
                       const mat4s *parent) {
    const double period = mk_node_longest_period(blueprint, node);
    vec3s from = glms_vec3_zero();
    for (int step = 0; step <= MK_ORBIT_STEPS; step++) {
        const mat4s local = mk_node_transform(blueprint, node, period * step / MK_ORBIT_STEPS);
        const vec3s to = mk_transform_point(parent, mk_column(&local, 3));
        if (step > 0)
            mk_draw_list_add_line(list, from, to, node->orbit);
        from = to;
    }
}

void mk_orbits_draw(MkPosedScene *scene) {
    for (size_t i = 0; i < scene->actor_count; i++) {
        const MkPosedActor *actor = &scene->actors[i];
        const MkRig *rig = actor->rig;
        for (uint32_t node = 1; rig->orbit_count > 0 && node < rig->node_count; node++)
            if (mk_rig_definition(rig, node)->orbit.a > 0)
                draw_orbit(&scene->list, &rig->blueprint, mk_rig_definition(rig, node),
                           &actor->world[rig->nodes[node].parent]);
    }
}

#include "scene/arcs.h"

#include "base/path.h"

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

static void draw_orbit(MkDrawList *list, const MkPosedActor *actor, MkOrbit orbit) {
    const MkRig *rig = actor->rig;
    const mat4s *parent = &actor->world[rig->nodes[orbit.node].parent];
    const vec3s *points = rig->orbit_paths.items[orbit.path].points;
    vec3s from = mk_transform_point(parent, points[0]);
    for (int step = 1; step <= MK_ORBIT_STEPS; step++) {
        const vec3s to = mk_transform_point(parent, points[step]);
        mk_draw_list_add_line(list, from, to, mk_rig_definition(rig, orbit.node)->orbit);
        from = to;
    }
}

void mk_orbits_draw(MkPosedScene *scene) {
    for (size_t i = 0; i < scene->actor_count; i++) {
        const MkPosedActor *actor = &scene->actors[i];
        for (size_t orbit = 0; orbit < actor->rig->orbits.count; orbit++)
            draw_orbit(&scene->list, actor, actor->rig->orbits.items[orbit]);
    }
}

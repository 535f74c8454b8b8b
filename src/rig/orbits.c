#include "rig/orbits.h"

#include "rig/motion.h"

static MkOrbitPath path_of(const MkBlueprint *blueprint, const MkNodeDef *node) {
    const double period = mk_node_longest_period(blueprint, node);
    MkOrbitPath path;
    for (int step = 0; step <= MK_ORBIT_STEPS; step++) {
        const mat4s local = mk_node_transform(blueprint, node, period * step / MK_ORBIT_STEPS);
        path.points[step] = mk_column(&local, 3);
    }
    return path;
}

static bool trace_paths(MkRig *rig, MkDiag *diag) {
    uint32_t *path_by_definition =
        mk_alloc(rig->blueprint.nodes.count, sizeof *path_by_definition, diag);
    if (!path_by_definition)
        return false;
    for (size_t i = 0; i < rig->orbits.count; i++) {
        MkOrbit *orbit = &rig->orbits.items[i];
        const uint32_t definition = rig->nodes[orbit->node].definition;
        if (rig->first_instances[definition] == orbit->node) {
            path_by_definition[definition] = (uint32_t)rig->orbit_paths.count;
            mk_array_push(&rig->orbit_paths,
                          path_of(&rig->blueprint, mk_rig_definition(rig, orbit->node)));
        }
        orbit->path = path_by_definition[definition];
    }
    free(path_by_definition);
    return mk_array_check(&rig->orbit_paths, diag);
}

bool mk_rig_list_orbits(MkRig *rig, MkDiag *diag) {
    /* The root has no parent to go round. */
    for (uint32_t node = 1; node < rig->node_count; node++) {
        if (mk_rig_definition(rig, node)->orbit.a == 0)
            continue;
        if (rig->orbits.count == MK_MAX_ORBITS)
            return mk_fail(diag, "too-many-orbits", mk_rig_node_where(rig, node),
                           "there may be at most %d orbits, counting each instance" MK_CURE
                           "call show_orbit on fewer nodes",
                           MK_MAX_ORBITS);
        mk_array_push(&rig->orbits, (MkOrbit){.node = node});
    }
    return mk_array_check(&rig->orbits, diag) && (rig->orbits.count == 0 || trace_paths(rig, diag));
}

#include "rig/features.h"

#include "rig/extent.h"

#include <stdlib.h>

/* What a node hands down to its children. */
typedef struct Above {
    uint32_t sway, level;
    float finest_reach; /* of its own levels */
} Above;

static bool add_feature(MkRig *rig, uint32_t node, Above *aboves, const float *reaches,
                        MkDiag *diag) {
    const MkTrait *trait =
        &MK_ITEMS(rig->blueprint.traits, MkTrait)[mk_rig_definition(rig, node)->trait];
    const uint32_t index = (uint32_t)rig->feature_count++;
    rig->features[index] = (MkFeature){trait, node, aboves[node].level, 0};
    if (trait->kind == MK_TRAIT_SWAY) {
        aboves[node].sway = index;
    } else if (trait->kind == MK_TRAIT_LEVEL) {
        Above *parent = &aboves[rig->nodes[node].parent];
        parent->finest_reach = isinf(trait->level.to) ? reaches[node] : parent->finest_reach;
        rig->features[index].reach = parent->finest_reach;
        aboves[node].level = index;
    } else if (++rig->light_count > MK_MAX_LIGHTS) {
        return mk_fail(diag, "too-many-lights", mk_rig_node_where(rig, node),
                       "there may be at most %d lights, counting each instance" MK_CURE
                       "let the rest only seem to shine, with set_emission",
                       MK_MAX_LIGHTS);
    }
    return true;
}

bool mk_rig_list_features(MkRig *rig, MkDiag *diag) {
    if (rig->blueprint.traits.size == 0)
        return true;
    size_t count = 0;
    for (uint32_t node = 0; node < rig->node_count; node++)
        count += mk_rig_definition(rig, node)->trait != MK_NONE;
    rig->features = mk_alloc(count, sizeof *rig->features, diag);
    Above *aboves = rig->features ? mk_alloc(rig->node_count, sizeof *aboves, diag) : NULL;
    float *reaches = aboves ? mk_rig_reaches(rig, diag) : NULL;
    bool ok = reaches != NULL;
    for (uint32_t node = 0; ok && node < rig->node_count; node++) {
        const MkNodeDef *definition = mk_rig_definition(rig, node);
        aboves[node] = node == 0 ? (Above){MK_NONE, MK_NONE, 0} : aboves[rig->nodes[node].parent];
        ok = definition->trait == MK_NONE || add_feature(rig, node, aboves, reaches, diag);
        if (definition->kind == MK_NODE_PART) {
            rig->parts[rig->nodes[node].slot].sway = aboves[node].sway;
            rig->parts[rig->nodes[node].slot].level = aboves[node].level;
        }
    }
    free(reaches);
    free(aboves);
    return ok;
}

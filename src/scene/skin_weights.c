#include "scene/skin_weights.h"

/* A vertex may have any number of influences, but only so many can each be the heaviest nearby. */
enum { MAX_BONES_TALLIED = 32 };

typedef struct Tally {
    MkInfluence sums[MAX_BONES_TALLIED];
    size_t count;
} Tally;

/* When the tally is full, a new bone takes the place of the lightest, if it is heavier. */
static void add_weight(Tally *tally, uint32_t bone, float weight) {
    MkInfluence *lightest = tally->sums;
    for (MkInfluence *sum = tally->sums; sum < tally->sums + tally->count; sum++) {
        if (sum->bone == bone) {
            sum->weight += weight;
            return;
        }
        lightest = sum->weight < lightest->weight ? sum : lightest;
    }
    if (tally->count < MAX_BONES_TALLIED)
        tally->sums[tally->count++] = (MkInfluence){bone, weight};
    else if (weight > lightest->weight)
        *lightest = (MkInfluence){bone, weight};
}

uint32_t mk_heaviest_joint(const MkRig *rig, const MkPart *part, MkSurfacePoint point) {
    const MkDeformer *deformer = part->mesh->deformer;
    const uint32_t *corners = &part->mesh->indices[3 * (size_t)point.triangle];
    Tally tally;
    tally.count = 0;
    for (int corner = 0; corner < 3; corner++) {
        const uint32_t *range = &deformer->first_influences.items[corners[corner]];
        for (uint32_t i = range[0]; i < range[1]; i++)
            add_weight(&tally, deformer->influences.items[i].bone,
                       deformer->influences.items[i].weight * point.barycentric.raw[corner]);
    }
    MkInfluence heaviest = {MK_NONE, 0};
    for (size_t i = 0; i < tally.count; i++)
        heaviest = tally.sums[i].weight > heaviest.weight ? tally.sums[i] : heaviest;
    return heaviest.bone == MK_NONE ? part->free_mover : mk_bone_joint(rig, part, heaviest.bone);
}

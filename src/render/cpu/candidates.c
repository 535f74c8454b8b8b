#include "render/cpu/candidates.h"

#include <math.h>

/* Places share the slots of a depth buffer that stays in the processor's cache. Where two collide,
 * one goes without an occluder, which only keeps more triangles. */
enum { SLOT_COUNT = 1 << 16 };

typedef struct MkOccluder {
    uint32_t place;
    float depth;
} Occluder;

void mk_candidates_keep_visible(MkCandidates *candidates) {
    if (candidates->fragments.count == 0)
        return;
    if (!candidates->occluders)
        candidates->occluders = calloc(SLOT_COUNT, sizeof(Occluder));
    Occluder *slots = candidates->occluders;
    bool *is_kept = candidates->is_kept.items;
    const MkPossibleFragment *first = candidates->fragments.items;
    const MkPossibleFragment *end = first + candidates->fragments.count;
    candidates->fragments.count = 0;
    if (!slots) {
        for (const MkPossibleFragment *fragment = first; fragment < end; fragment++)
            is_kept[fragment->triangle] = true;
        return;
    }
    for (const MkPossibleFragment *fragment = first; fragment < end; fragment++)
        slots[fragment->place % SLOT_COUNT] = (Occluder){fragment->place, INFINITY};
    for (const MkPossibleFragment *fragment = first; fragment < end; fragment++) {
        Occluder *slot = &slots[fragment->place % SLOT_COUNT];
        if (slot->place == fragment->place)
            slot->depth = fragment->most_depth < slot->depth ? fragment->most_depth : slot->depth;
    }
    for (const MkPossibleFragment *fragment = first; fragment < end; fragment++) {
        const Occluder slot = slots[fragment->place % SLOT_COUNT];
        is_kept[fragment->triangle] |=
            (slot.place != fragment->place) | !(fragment->least_depth > slot.depth);
    }
}

void mk_candidates_free(MkCandidates *candidates) {
    mk_array_free(&candidates->indices);
    mk_array_free(&candidates->is_kept);
    mk_array_free(&candidates->fragments);
    free(candidates->occluders);
    candidates->occluders = NULL;
}

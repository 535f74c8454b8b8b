#include "documents/stage/model_defaults.h"

#include <fnmatch.h>
#include <string.h>

uint32_t mk_guess_walk(const MkRig *rig) {
    const MkKey *keys = rig->clip_keys.keys;
    uint32_t best = MK_NONE;
    for (uint32_t i = 0; i < rig->clips.count; i++)
        if (strcasestr(keys[i].name, "walk") &&
            (best == MK_NONE || strlen(keys[i].name) < strlen(keys[best].name)))
            best = i;
    return best;
}

uint32_t mk_guess_right_hand(const MkRig *rig) {
    /* A joint that was made for holding things comes before the wrist. */
    static const char *const patterns[] = {"*handslot[._]r", "*righthand", "*right[._ ]hand",
                                           "*hand[._]r", "*[._ ]r[._ ]hand"};
    for (size_t i = 0; rig->instances.count > 0 && i < MK_COUNT(patterns); i++)
        for (size_t joint = 0; joint < rig->joint_count; joint++)
            if (rig->joints[joint].is_trs &&
                fnmatch(patterns[i], rig->joint_keys.keys[joint].name, FNM_CASEFOLD) == 0)
                return rig->joints[joint].node;
    return MK_NONE;
}

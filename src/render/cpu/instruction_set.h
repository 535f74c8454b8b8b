/* Chooses among the copies of the vector code, of which there is one for each instruction set. */
#pragma once

#include "render/cpu/band.h"
#include "render/cpu/culling.h"

typedef struct MkInstructionSet {
    const char *name;
    MkBandDrawer *draw_band;
    MkTriangleCuller *cull_triangles;
    bool is_present;
} MkInstructionSet;

/* Takes the one that MANIKIN_SIMD names, or else the widest that the processor has. On failure,
 * `problem` says why. */
bool mk_instruction_set_choose(MkInstructionSet *chosen, MkPhrase *problem);

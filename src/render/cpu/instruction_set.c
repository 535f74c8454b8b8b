#include "render/cpu/instruction_set.h"

#include <string.h>

bool mk_instruction_set_choose(MkInstructionSet *chosen, MkPhrase *problem) {
    const MkInstructionSet sets[] = {
#if defined(__x86_64__)
        {"avx512", mk_draw_band_avx512, mk_cull_triangles_avx512,
         __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
             __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl")},
        {"avx2", mk_draw_band_avx2, mk_cull_triangles_avx2, __builtin_cpu_supports("avx2")},
        {"sse2", mk_draw_band_baseline, mk_cull_triangles_baseline, true},
#elif defined(__aarch64__)
        {"neon", mk_draw_band_baseline, mk_cull_triangles_baseline, true},
#else
        {"generic", mk_draw_band_baseline, mk_cull_triangles_baseline, true},
#endif
    };
    const char *wanted = getenv("MANIKIN_SIMD");
    *problem =
        mk_phrase("MANIKIN_SIMD is '%.40s', and this processor has only", wanted ? wanted : "");
    for (size_t i = 0; i < MK_COUNT(sets); i++) {
        *chosen = sets[i];
        if (sets[i].is_present && (!wanted || !*wanted || strcasecmp(wanted, sets[i].name) == 0))
            return true;
        if (sets[i].is_present)
            *problem = mk_phrase("%s %s", problem->text, sets[i].name);
    }
    return false;
}

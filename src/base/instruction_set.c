#include "base/instruction_set.h"

#include <stdlib.h>
#include <strings.h>

/* A processor that has one set also has those before it. */
static MkInstructionSet widest_set(void) {
#ifdef __x86_64__
    if (!__builtin_cpu_supports("avx2"))
        return MK_SIMD_BASELINE;
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
                   __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl")
               ? MK_SIMD_AVX512
               : MK_SIMD_AVX2;
#else
    return MK_SIMD_BASELINE;
#endif
}

const char *mk_instruction_set_name(MkInstructionSet set) {
#if defined(__x86_64__)
    static const char baseline[] = "sse2";
#elif defined(__aarch64__)
    static const char baseline[] = "neon";
#else
    static const char baseline[] = "generic";
#endif
    static const char *const names[] = {baseline, "avx2", "avx512"};
    return names[set];
}

static const char *wanted_name(void) {
    const char *wanted = getenv("MANIKIN_SIMD");
    return wanted ? wanted : "";
}

MkInstructionSet mk_instruction_set(void) {
    const char *wanted = wanted_name();
    const MkInstructionSet widest = widest_set();
    for (MkInstructionSet set = 0; *wanted && set < widest; set++)
        if (strcasecmp(wanted, mk_instruction_set_name(set)) == 0)
            return set;
    return widest;
}

bool mk_instruction_set_check(MkPhrase *problem) {
    const char *wanted = wanted_name();
    if (!*wanted || strcasecmp(wanted, mk_instruction_set_name(mk_instruction_set())) == 0)
        return true;
    *problem = mk_phrase("MANIKIN_SIMD is '%.40s', and this processor has only", wanted);
    for (int set = (int)widest_set(); set >= 0; set--)
        *problem =
            mk_phrase("%s %s", problem->text, mk_instruction_set_name((MkInstructionSet)set));
    return false;
}

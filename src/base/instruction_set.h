/* A kernel is a function that is written with base/simd.h and compiled once for each instruction
 * set. This names the copies, and chooses among them. All give the same results. */
#pragma once

#include "base/text.h"

typedef enum MkInstructionSet { MK_SIMD_BASELINE, MK_SIMD_AVX2, MK_SIMD_AVX512 } MkInstructionSet;

#define MK_DECLARE_KERNEL(Type, name) Type name##_baseline, name##_avx2, name##_avx512

/* Names the copy that is being compiled. The build sets MK_KERNEL_SUFFIX. */
#define mk_this_kernel(name) MK_JOIN_EXPANDED(name, MK_KERNEL_SUFFIX)
#define MK_JOIN_EXPANDED(name, suffix) MK_JOIN(name, suffix)
#define MK_JOIN(name, suffix) name##suffix

/* Gives the copy to call. */
#ifdef __x86_64__
#define mk_kernel(name)                                                                            \
    ((__typeof__(name##_baseline) *const[]){name##_baseline, name##_avx2,                          \
                                            name##_avx512}[mk_instruction_set()])
#else
#define mk_kernel(name) name##_baseline
#endif

/* Returns the one that MANIKIN_SIMD names if the processor has it, or else the widest. */
MkInstructionSet mk_instruction_set(void);
const char *mk_instruction_set_name(MkInstructionSet set);

/* Fails if MANIKIN_SIMD names none that the processor has. `problem` then says so. */
bool mk_instruction_set_check(MkPhrase *problem);

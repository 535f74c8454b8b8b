/* ISA-L can return with the upper halves of the vector registers in use, which slows all the SSE
 * code after it. */
#pragma once

/* Call this after ISA-L, wherever speed matters. */
void mk_clear_vector_registers(void);

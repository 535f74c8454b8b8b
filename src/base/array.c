#include "base/array.h"

#include <string.h>

enum { FIRST_CAPACITY = 1 };

void *mk_array_reallocate(void *items, size_t item_size, size_t needed, size_t *capacity,
                          bool *failed) {
    /* Doubling keeps the cost of adding an item constant on average. */
    const size_t doubled = *capacity > 0 ? 2 * *capacity : FIRST_CAPACITY;
    const size_t enlarged = needed > doubled ? needed : doubled;
    void *moved = *failed ? NULL : reallocarray(items, enlarged, item_size);
    if (!moved) {
        *failed = true;
        return items;
    }
    *capacity = enlarged;
    return moved;
}

bool mk_array_copy_in(void *items, size_t item_size, size_t *count, const void *source,
                      size_t more) {
    if (more > 0)
        memcpy((char *)items + *count * item_size, source, more * item_size);
    *count += more;
    return true;
}

bool mk_array_report(bool failed, MkDiag *diag) {
    return !failed || mk_fail_memory(diag);
}

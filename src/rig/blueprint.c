#include "rig/blueprint.h"

#include "base/memory.h"

#include <string.h>

#define ARRAYS_OF(blueprint)                                                                       \
    {                                                                                              \
        &(blueprint)->strings, &(blueprint)->nodes, &(blueprint)->links, &(blueprint)->ranges,     \
            &(blueprint)->materials, &(blueprint)->mesh_ids, &(blueprint)->motions,                \
            &(blueprint)->traits                                                                   \
    }

const char *mk_blueprint_mesh_id(const MkBlueprint *blueprint, uint32_t mesh) {
    return mk_blueprint_string(blueprint, MK_ITEMS(blueprint->mesh_ids, uint32_t)[mesh]);
}

MkWhere mk_blueprint_where(const MkBlueprint *blueprint, MkOrigin origin) {
    return (MkWhere){.file = mk_blueprint_string(blueprint, origin.file), .line = origin.line};
}

uint32_t mk_blueprint_add_string(MkBlueprint *blueprint, const char *text) {
    const size_t offset = blueprint->strings.size;
    mk_buffer_add(&blueprint->strings, text, strlen(text) + 1);
    return (uint32_t)offset;
}

size_t mk_blueprint_size(const MkBlueprint *blueprint) {
    const MkBuffer *arrays[] = ARRAYS_OF(blueprint);
    size_t size = 0;
    for (size_t i = 0; i < MK_COUNT(arrays); i++)
        size += arrays[i]->size;
    return size;
}

void mk_blueprint_pack(const MkBlueprint *blueprint, MkBuffer *out) {
    const MkBuffer *arrays[] = ARRAYS_OF(blueprint);
    mk_buffer_pack(out, &blueprint->root, sizeof blueprint->root);
    mk_buffer_pack(out, &blueprint->environment, sizeof blueprint->environment);
    for (size_t i = 0; i < MK_COUNT(arrays); i++) {
        mk_buffer_pack(out, arrays[i]->data, arrays[i]->size);
        out->failed |= arrays[i]->failed;
    }
}

bool mk_blueprint_unpack(MkBlueprint *blueprint, MkBytes packed, MkDiag *diag) {
    MkBuffer *arrays[] = ARRAYS_OF(blueprint);
    mk_unpack_into(&packed, &blueprint->root, sizeof blueprint->root);
    mk_unpack_into(&packed, &blueprint->environment, sizeof blueprint->environment);
    for (size_t i = 0; i < MK_COUNT(arrays); i++) {
        const MkBytes bytes = mk_unpack(&packed);
        if (!mk_buffer_add(arrays[i], bytes.data, bytes.size))
            return mk_fail_memory(diag);
    }
    return true;
}

void mk_blueprint_free(MkBlueprint *blueprint) {
    MkBuffer *arrays[] = ARRAYS_OF(blueprint);
    for (size_t i = 0; i < MK_COUNT(arrays); i++)
        mk_buffer_free(arrays[i]);
}

/* The C interface of manikin-draco.so, which wraps Draco's C++ classes. It holds one mesh at a
 * time. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct MkDracoCounts {
    size_t vertices, triangles;
} MkDracoCounts;

/* Decodes the mesh that the other functions then read. Returns NULL, or else what went wrong. */
const char *mk_draco_decode(const char *data, size_t size, MkDracoCounts *counts);

/* Writes three uint32_t for each triangle. `out` need not be aligned, here or below. */
void mk_draco_copy_indices(char *out);

/* Writes `width` components for each vertex. `type` is one of glTF's componentType codes. Returns
 * false if there is no such attribute, or if its values do not fit the type. */
bool mk_draco_copy_attribute(size_t id, int type, size_t width, char *out);

#ifdef __cplusplus
}
#endif

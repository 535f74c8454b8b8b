/* Writes binary STL. */
#include "jobs/export/formats.h"
#include "jobs/export/triangles.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "STL's numbers are little-endian");

static void add_triangle(const MkPlacedPart *part, size_t first, MkBuffer *out) {
    vec3s corners[3];
    for (size_t i = 0; i < MK_COUNT(corners); i++)
        corners[i] = mk_placed_position(part, mk_placed_corner(part, first, i));
    const vec3s normal =
        mk_normalize(glms_vec3_cross(mk_normalize(glms_vec3_sub(corners[1], corners[0])),
                                     mk_normalize(glms_vec3_sub(corners[2], corners[0]))));
    const uint16_t attributes = 0;
    mk_buffer_add(out, &normal, sizeof normal);
    mk_buffer_add(out, corners, sizeof corners);
    mk_buffer_add(out, &attributes, sizeof attributes);
}

bool mk_export_stl(MkExportFigure *figure, const char *path, MkOutputs *outputs, MkDiag *diag) {
    /* The header must not start with "solid", which marks a text file. */
    static const char header[80] = "Binary STL from Manikin";
    size_t count = 0;
    MkBuffer out = {0};
    bool ok = mk_count_placed_triangles(figure, &count, diag) &&
              mk_outputs_add(outputs, path, &out, diag);
    mk_buffer_add(&out, header, sizeof header);
    mk_buffer_add(&out, &(uint32_t){(uint32_t)count}, sizeof(uint32_t));
    MkPlacedPart part = {0};
    for (size_t cursor = 0; ok && mk_next_placed_part(figure, &cursor, &part);)
        for (size_t first = 0; ok && first < part.item->mesh->index_count; first += 3) {
            add_triangle(&part, first, &out);
            ok = mk_flush_to_outputs(&out, false, outputs, diag);
        }
    ok = ok && mk_flush_to_outputs(&out, true, outputs, diag);
    mk_buffer_free(&out);
    return ok;
}

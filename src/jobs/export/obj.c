/* Writes Wavefront OBJ, with an object for each part. */
#include "jobs/export/formats.h"
#include "jobs/export/mtl.h"
#include "jobs/export/obj_text.h"
#include "jobs/export/triangles.h"

typedef struct Writer {
    MkMtlWriter library;
    MkCountArray materials; /* the number of each submesh's, in the order that they are written */
    size_t submesh_count, vertex_count, uv_count; /* written so far */
    MkBuffer out;
} Writer;

/* Only the last file of a batch can grow, so the materials and their pictures go first. */
static bool add_materials(Writer *writer, MkExportFigure *figure, MkDiag *diag) {
    MkPlacedPart part = {0};
    for (size_t cursor = 0; mk_next_placed_part(figure, &cursor, &part);)
        for (size_t i = 0; i < mk_item_submesh_count(part.item); i++) {
            const MkSubmesh submesh = mk_item_submesh(part.item, i);
            const size_t number = mk_mtl_add(&writer->library, &submesh.material, part.item->mesh);
            if (number == 0)
                return false;
            mk_array_push(&writer->materials, number);
        }
    return mk_array_check(&writer->materials, diag) && mk_mtl_write(&writer->library);
}

static void add_vertex(const MkPlacedPart *part, size_t index, MkBuffer *out) {
    const MkMesh *mesh = part->item->mesh;
    /* By a common extension of the format, a colour may follow the position. */
    const vec3s fields[] = {mk_placed_position(part, index),
                            mesh->colors ? mk_export_shown_color(glms_vec3(mesh->colors[index]))
                                         : glms_vec3_zero()};
    const vec3s normal = mk_placed_normal(part, index);
    mk_buffer_puts(out, "v");
    for (size_t i = 0; i < (mesh->colors ? 2 : 1); i++)
        mk_obj_add_numbers(out, fields[i].raw, 3);
    mk_obj_add_statement(out, "\nvn", normal.raw, 3);
    if (mesh->has_uv)
        mk_obj_add_statement(out, "vt", mesh->vertices[index].uv.raw, 2);
}

static void add_face(Writer *writer, const MkPlacedPart *part, size_t first) {
    mk_buffer_puts(&writer->out, "f");
    for (size_t corner = 0; corner < 3; corner++) {
        const size_t own = (size_t)mk_placed_corner(part, first, corner) + 1;
        const size_t vertex = writer->vertex_count + own;
        if (part->item->mesh->has_uv)
            mk_buffer_printf(&writer->out, " %zu/%zu/%zu", vertex, writer->uv_count + own, vertex);
        else
            mk_buffer_printf(&writer->out, " %zu//%zu", vertex, vertex);
    }
    mk_buffer_puts(&writer->out, "\n");
}

static bool add_part(Writer *writer, const MkPlacedPart *part, MkOutputs *outputs, MkDiag *diag) {
    const MkMesh *mesh = part->item->mesh;
    const MkPhrase key =
        mk_actor_key(part->actor->name, mk_part_key(part->actor->rig, part->index).text);
    bool ok = true;
    mk_buffer_printf(&writer->out, "o %s\n", mk_obj_plain_name(key.text).text);
    for (size_t i = 0; ok && i < mesh->vertex_count; i++) {
        add_vertex(part, i, &writer->out);
        ok = mk_flush_to_outputs(&writer->out, false, outputs, diag);
    }
    for (size_t i = 0; ok && i < mk_item_submesh_count(part->item); i++) {
        const MkSubmesh submesh = mk_item_submesh(part->item, i);
        mk_buffer_printf(&writer->out, "usemtl material_%zu\n",
                         writer->materials.items[writer->submesh_count++]);
        for (size_t first = submesh.first; ok && first < submesh.first + submesh.count;
             first += 3) {
            add_face(writer, part, first);
            ok = mk_flush_to_outputs(&writer->out, false, outputs, diag);
        }
    }
    writer->vertex_count += mesh->vertex_count;
    writer->uv_count += mesh->has_uv ? mesh->vertex_count : 0;
    return ok;
}

bool mk_export_obj(MkExportFigure *figure, const char *path, MkOutputs *outputs, MkDiag *diag) {
    Writer writer = {.library = mk_mtl_writer(path, outputs, diag)};
    bool ok = mk_count_placed_triangles(figure, &(size_t){0}, diag) &&
              mk_destinations_check(&outputs->destinations, path, diag) &&
              add_materials(&writer, figure, diag) &&
              mk_outputs_add(outputs, path, &writer.out, diag);
    mk_buffer_printf(&writer.out, "mtllib %s.mtl\n", writer.library.stem.text);
    MkPlacedPart part = {0};
    for (size_t cursor = 0; ok && mk_next_placed_part(figure, &cursor, &part);)
        ok = add_part(&writer, &part, outputs, diag);
    ok = ok && mk_flush_to_outputs(&writer.out, true, outputs, diag);
    mk_mtl_writer_free(&writer.library);
    mk_array_free(&writer.materials);
    mk_buffer_free(&writer.out);
    return ok;
}

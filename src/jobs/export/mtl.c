#include "jobs/export/mtl.h"

#include "jobs/export/obj_text.h"

MkMtlWriter mk_mtl_writer(const char *obj_path, MkOutputs *outputs, MkDiag *diag) {
    return (MkMtlWriter){.folder = mk_path_folder(obj_path),
                         .stem = mk_obj_plain_name(mk_path_stem(obj_path).text),
                         .outputs = outputs,
                         .diag = diag};
}

static bool add_file(const MkMtlWriter *writer, const char *name, const MkBuffer *content) {
    return mk_outputs_add(writer->outputs, mk_path_join(writer->folder.text, name).text, content,
                          writer->diag);
}

static bool add_map(MkMtlWriter *writer, const char *keyword, MkExportPicture picture,
                    MkBuffer *out) {
    const MkMap *map = picture.map;
    if (!map->texture)
        return true;
    const uint64_t hash = mk_export_picture_hash(picture);
    size_t number = writer->pictures.count + 1;
    const bool is_new = !mk_hash_index_find(&writer->pictures, hash, &number);
    const MkPhrase name = mk_phrase("%s_%zu.%s", writer->stem.text, number,
                                    mk_export_picture_is_jpeg(picture) ? "jpg" : "png");
    mk_buffer_puts(out, keyword);
    if (map->repeat.x != 1 || map->repeat.y != 1 || map->offset.x != 0 || map->offset.y != 0) {
        mk_buffer_puts(out, " -s");
        mk_obj_add_numbers(out, (float[]){map->repeat.x, map->repeat.y, 1}, 3);
        mk_buffer_puts(out, " -o");
        mk_obj_add_numbers(out, (float[]){map->offset.x, map->offset.y, 0}, 3);
    }
    const bool clamps = map->wraps[0] == MK_WRAP_CLAMP && map->wraps[1] == MK_WRAP_CLAMP;
    mk_buffer_printf(out, "%s %s\n", clamps ? " -clamp on" : "", name.text);
    MkBuffer file = {0};
    const bool ok = !is_new || (mk_export_picture_encode(picture, &file, writer->diag) &&
                                add_file(writer, name.text, &file));
    mk_hash_index_add(&writer->pictures, hash, number);
    mk_buffer_free(&file);
    return ok;
}

/* Gives a material of glTF's the colours and the highlight that come nearest. */
static void convert_to_phong(MkMaterial *material, MkFinish *finish) {
    const vec3s color = mk_export_shown_color(material->kd);
    const bool is_lit = finish->shading == MK_SHADING_METAL_ROUGH;
    const vec3s gloss = glms_vec3_lerp(glms_vec3_broadcast(0.25F), color, finish->metalness);
    material->kd = is_lit ? color : glms_vec3_zero();
    material->ks = glms_vec3_scale(gloss, is_lit ? 1 - finish->roughness : 0);
    material->shininess = mk_shininess_of_roughness(finish->roughness);
    finish->emission = is_lit ? mk_export_shown_color(finish->emission) : color;
}

static bool describe(MkMtlWriter *writer, MkMaterial material, MkFinish finish, MkBuffer *out) {
    MkExportPicture color = mk_color_picture(&finish);
    const bool has_holes = mk_map_has_alpha(color.map) || color.mask;
    if (finish.shading != MK_SHADING_BLINN_PHONG) {
        convert_to_phong(&material, &finish);
        color.is_encoded_anew = !has_holes;
    }
    mk_obj_add_statement(out, "Kd", material.kd.raw, 3);
    mk_obj_add_statement(out, "Ks", material.ks.raw, 3);
    mk_obj_add_statement(out, "Ke", finish.emission.raw, 3);
    mk_obj_add_statement(out, "Ns", &material.shininess, 1);
    mk_obj_add_statement(out, "d", &finish.opacity, 1);
    mk_buffer_puts(out, "illum 2\n");
    return add_map(writer, "map_Kd", color, out) &&
           (!has_holes || add_map(writer, "map_d", color, out)) &&
           add_map(writer, "map_Ke", (MkExportPicture){.map = &finish.maps[MK_MAP_EMISSION]}, out);
}

size_t mk_mtl_add(MkMtlWriter *writer, const MkMaterial *material, const MkMesh *mesh) {
    MkBuffer text = {0};
    const bool ok = describe(writer, *material, mk_export_finish(material, mesh), &text) &&
                    mk_buffer_check(&text, writer->diag);
    const uint64_t hash = ok ? mk_hash_bytes(0, text.data, text.size) : 0;
    size_t number = writer->materials.count + 1;
    if (ok && !mk_hash_index_find(&writer->materials, hash, &number)) {
        mk_hash_index_add(&writer->materials, hash, number);
        mk_buffer_printf(&writer->text, "newmtl material_%zu\n%s\n", number, text.data);
    }
    mk_buffer_free(&text);
    return ok ? number : 0;
}

bool mk_mtl_write(MkMtlWriter *writer) {
    return mk_array_check(&writer->materials, writer->diag) &&
           mk_array_check(&writer->pictures, writer->diag) &&
           add_file(writer, mk_phrase("%s.mtl", writer->stem.text).text, &writer->text);
}

void mk_mtl_writer_free(MkMtlWriter *writer) {
    mk_buffer_free(&writer->text);
    mk_hash_index_free(&writer->materials);
    mk_hash_index_free(&writer->pictures);
}

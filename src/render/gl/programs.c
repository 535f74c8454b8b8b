#include "render/gl/programs.h"

#include "base/memory.h"
#include "render/gl/linker.h"

#include <string.h>

/* Names the texture unit of each map that is in use, and counts them. */
static MkPhrase map_defines_of(unsigned map_roles) {
    static const char *const names[MK_MAP_COUNT] = {"COLOR_MAP", "EMISSION_MAP", "OPACITY_MAP"};
    MkPhrase defines = {""};
    int units = 0;
    for (MkMapRole role = 0; role < MK_MAP_COUNT; role++)
        if (map_roles >> role & 1)
            defines = mk_phrase("%s#define %s %d\n", defines.text, names[role], units++);
    return units > 0 ? mk_phrase("%s#define MAPS %d\n", defines.text, units) : defines;
}

static MkPhrase defines_of(MkShaderVariant variant) {
    static const char *const passes[] = {"COURSE", "ID", "DEPTH", "NORMAL"};
    const bool studio = variant.pass == MK_PASS_COLOR && variant.look == MK_LOOK_STUDIO;
    const unsigned flags = variant.shader_flags;
    return mk_phrase(
        "#define %s\n#define PERSPECTIVE bool(%d)\n#define FAR_SIDE bool(%d)\n#define BLENDS "
        "bool(%u)\n#define MATTE bool(%u)\n#define LIGHTS %u\n#define LAMPS %u\n%s%s%s%s%s%s",
        studio ? "STUDIO" : passes[variant.pass], variant.projection == MK_PERSPECTIVE,
        variant.cull == MK_CULL_FRONT, flags & MK_BLENDS, flags & MK_MATTE, variant.lights,
        variant.point_lights, variant.technique == MK_CAST_FACETS ? "#define FACETS\n" : "",
        flags & MK_WITH_FINISH ? "#define FINISH\n" : "", map_defines_of(variant.map_roles).text,
        flags & MK_WITH_SWAY ? "#define SWAY\n" : "",
        flags & MK_SEE_THROUGH ? "#define SEE_THROUGH\n" : "",
        flags & MK_UNLIT ? "#define UNLIT\n" : "");
}

static bool link_variant(MkProgram *program, const MkGl *gl, MkShaderVariant variant,
                         MkDiag *diag) {
    const bool is_ray_cast = variant.technique != MK_DRAW_TRIANGLES;
    const MkPhrase defines = defines_of(variant);
    const MkProgramSource source = {defines.text,
                                    {"instance", is_ray_cast ? "ball_vertex" : "mesh_vertex"},
                                    {"shade", variant.technique == MK_CAST_FACETS ? "facets" : NULL,
                                     is_ray_cast ? "ball_fragment" : "mesh_fragment"}};
    const GLuint name = mk_program_link(gl, &source, diag);
    if (!name)
        return false;
    *program = (MkProgram){variant,
                           name,
                           gl->GetUniformLocation(name, "projection"),
                           gl->GetUniformLocation(name, "light"),
                           gl->GetUniformLocation(name, "ambient"),
                           gl->GetUniformLocation(name, "light_places"),
                           gl->GetUniformLocation(name, "light_colors"),
                           gl->GetUniformLocation(name, "map_transforms")};
    gl->UseProgram(name);
    for (GLint unit = 1; unit < MK_MAP_COUNT; unit++)
        gl->Uniform1i(gl->GetUniformLocation(name, mk_phrase("maps[%d]", unit).text), unit);
    return true;
}

bool mk_programs_get(MkPrograms *programs, const MkGl *gl, MkShaderVariant variant,
                     MkProgram *program, MkDiag *diag) {
    for (size_t i = 0; i < programs->compiled.count; i++) {
        *program = programs->compiled.items[i];
        if (memcmp(&program->variant, &variant, sizeof variant) == 0)
            return true;
    }
    return link_variant(program, gl, variant, diag) &&
           (mk_array_push(&programs->compiled, *program) || mk_fail_memory(diag));
}

void mk_programs_free(MkPrograms *programs, const MkGl *gl) {
    for (size_t i = 0; i < programs->compiled.count; i++)
        gl->DeleteProgram(programs->compiled.items[i].name);
    mk_array_free(&programs->compiled);
}

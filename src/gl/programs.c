#include "gl/programs.h"

#include "base/embedded.h"
#include "base/memory.h"

#include <string.h>

static MkPhrase defines_of(MkVariant variant) {
    static const char *const passes[] = {"COURSE", "ID", "DEPTH", "NORMAL"};
    const bool studio = variant.pass == MK_PASS_COLOR && variant.look == MK_LOOK_STUDIO;
    const unsigned extras = variant.extras;
    return mk_phrase(
        "#define %s\n#define PERSPECTIVE bool(%d)\n#define FAR_SIDE bool(%d)\n#define BLENDS "
        "bool(%u)\n#define MATTE bool(%u)\n#define LIGHTS %u\n#define LAMPS %u\n%s%s%s%s%s%s",
        studio ? "STUDIO" : passes[variant.pass], variant.projection == MK_PERSPECTIVE,
        variant.cull == MK_CULL_FRONT, extras & MK_BLENDS, extras & MK_MATTE, variant.lights,
        variant.lamps, variant.technique == MK_CAST_FACETS ? "#define FACETS\n" : "",
        extras & MK_WITH_FINISH ? "#define FINISH\n" : "",
        extras & MK_WITH_TEXTURE ? "#define TEXTURE\n" : "",
        extras & MK_WITH_SWAY ? "#define SWAY\n" : "",
        extras & MK_SEE_THROUGH ? "#define SEE_THROUGH\n" : "",
        extras & MK_UNLIT ? "#define UNLIT\n" : "");
}

static GLuint compile(const MkGl *gl, GLenum stage, const char *defines,
                      const char *const files[MK_MOST_SHADER_FILES]) {
    const char *sources[2 + MK_MOST_SHADER_FILES] = {"#version 330 core\n", defines};
    for (size_t i = 0; i < MK_MOST_SHADER_FILES; i++)
        sources[2 + i] = files[i] ? mk_embedded_find("shaders", files[i])->data : "";
    const GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, MK_COUNT(sources), sources, NULL);
    gl->CompileShader(shader);
    return shader;
}

GLuint mk_program_link(const MkGl *gl, const MkProgramSource *source, MkDiag *diag) {
    const GLuint shaders[] = {compile(gl, GL_VERTEX_SHADER, source->defines, source->vertex),
                              compile(gl, GL_FRAGMENT_SHADER, source->defines, source->fragment)};
    const GLuint name = gl->CreateProgram();
    for (size_t i = 0; i < MK_COUNT(shaders); i++) {
        gl->AttachShader(name, shaders[i]);
        gl->DeleteShader(shaders[i]); /* it lives on while it is attached */
    }
    gl->LinkProgram(name);
    GLint linked = GL_FALSE;
    gl->GetProgramiv(name, GL_LINK_STATUS, &linked);
    if (!linked) {
        char logs[3][1024] = {""};
        gl->GetShaderInfoLog(shaders[0], sizeof logs[0], NULL, logs[0]);
        gl->GetShaderInfoLog(shaders[1], sizeof logs[1], NULL, logs[1]);
        gl->GetProgramInfoLog(name, sizeof logs[2], NULL, logs[2]);
        gl->DeleteProgram(name);
        mk_fail_machine(diag, "gl-failed", MK_NOWHERE,
                        "the driver rejects a shader:\n%s%s%s" MK_CURE
                        "try another --backend or --device",
                        logs[0], logs[1], logs[2]);
    }
    return linked ? name : 0;
}

static bool link(MkProgram *program, const MkGl *gl, MkVariant variant, MkDiag *diag) {
    const bool cast = variant.technique != MK_DRAW_TRIANGLES;
    const MkPhrase defines = defines_of(variant);
    const MkProgramSource source = {defines.text,
                                    {"instance", cast ? "ball_vertex" : "mesh_vertex"},
                                    {"shade", variant.technique == MK_CAST_FACETS ? "facets" : NULL,
                                     cast ? "ball_fragment" : "mesh_fragment"}};
    const GLuint name = mk_program_link(gl, &source, diag);
    if (!name)
        return false;
    *program = (MkProgram){variant,
                           name,
                           gl->GetUniformLocation(name, "projection"),
                           gl->GetUniformLocation(name, "light"),
                           gl->GetUniformLocation(name, "ambient"),
                           gl->GetUniformLocation(name, "light_places"),
                           gl->GetUniformLocation(name, "light_colors")};
    return true;
}

bool mk_programs_get(MkPrograms *programs, const MkGl *gl, MkVariant variant, MkProgram *program,
                     MkDiag *diag) {
    for (size_t i = 0; i < MK_LENGTH(programs->compiled, MkProgram); i++) {
        *program = MK_ITEMS(programs->compiled, MkProgram)[i];
        if (memcmp(&program->variant, &variant, sizeof variant) == 0)
            return true;
    }
    return link(program, gl, variant, diag) &&
           (mk_buffer_add(&programs->compiled, program, sizeof *program) || mk_fail_memory(diag));
}

void mk_programs_free(MkPrograms *programs, const MkGl *gl) {
    for (size_t i = 0; i < MK_LENGTH(programs->compiled, MkProgram); i++)
        gl->DeleteProgram(MK_ITEMS(programs->compiled, MkProgram)[i].name);
    mk_buffer_free(&programs->compiled);
}

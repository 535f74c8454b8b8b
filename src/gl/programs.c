#include "gl/programs.h"

#include "base/embedded.h"
#include "base/memory.h"

#include <string.h>

static MkPhrase preamble_of(MkVariant variant) {
    static const char *const passes[] = {"COURSE", "ID", "DEPTH", "NORMAL"};
    const bool studio = variant.pass == MK_PASS_COLOR && variant.look == MK_LOOK_STUDIO;
    return mk_phrase("#version 330 core\n#define %s\n#define PERSPECTIVE bool(%d)\n#define "
                     "FAR_SIDE bool(%d)\n%s",
                     studio ? "STUDIO" : passes[variant.pass], variant.projection == MK_PERSPECTIVE,
                     variant.cull == MK_CULL_FRONT,
                     variant.technique == MK_CAST_FACETS ? "#define FACETS\n" : "");
}

/* `library` may be NULL. */
static GLuint compile(const MkGl *gl, GLenum stage, MkVariant variant, const char *common,
                      const char *library, const char *main) {
    const MkPhrase preamble = preamble_of(variant);
    const char *const sources[] = {preamble.text, mk_embedded_find("shaders", common)->data,
                                   library ? mk_embedded_find("shaders", library)->data : "",
                                   mk_embedded_find("shaders", main)->data};
    const GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, MK_COUNT(sources), sources, NULL);
    gl->CompileShader(shader);
    return shader;
}

static bool link(MkProgram *program, const MkGl *gl, MkVariant variant, MkDiag *diag) {
    const bool cast = variant.technique != MK_DRAW_TRIANGLES;
    const GLuint shaders[] = {
        compile(gl, GL_VERTEX_SHADER, variant, "instance", NULL,
                cast ? "ball_vertex" : "mesh_vertex"),
        compile(gl, GL_FRAGMENT_SHADER, variant, "shade",
                variant.technique == MK_CAST_FACETS ? "facets" : NULL,
                cast ? "ball_fragment" : "mesh_fragment"),
    };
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
        return mk_fail_machine(diag, "gl-failed", MK_NOWHERE,
                               "the driver rejects a shader:\n%s%s%s" MK_CURE
                               "try another --backend or --device",
                               logs[0], logs[1], logs[2]);
    }
    *program = (MkProgram){variant, name, gl->GetUniformLocation(name, "projection"),
                           gl->GetUniformLocation(name, "light")};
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

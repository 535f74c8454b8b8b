#include "gl/programs.h"

#include "base/embedded.h"
#include "base/memory.h"

static const char *const shadings[MK_SHADINGS] = {
    [MK_PASS_COLOR] = "#define COURSE\n", [MK_PASS_ID] = "#define ID\n",
    [MK_PASS_DEPTH] = "#define DEPTH\n",  [MK_PASS_NORMAL] = "#define NORMAL\n",
    [MK_PASS_COUNT] = "#define STUDIO\n",
};

static GLuint compile(const MkGl *gl, GLenum stage, const char *defines, const char *common,
                      const char *main) {
    const char *const sources[] = {"#version 330 core\n", defines,
                                   mk_embedded_find("shaders", common)->data,
                                   mk_embedded_find("shaders", main)->data};
    const GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, MK_COUNT(sources), sources, NULL);
    gl->CompileShader(shader);
    return shader;
}

static bool link(MkProgram *program, const MkGl *gl, const char *defines, bool ray_cast,
                 MkDiag *diag) {
    const GLuint shaders[] = {
        compile(gl, GL_VERTEX_SHADER, "", "instance", ray_cast ? "sphere_vertex" : "mesh_vertex"),
        compile(gl, GL_FRAGMENT_SHADER, defines, "shade",
                ray_cast ? "sphere_fragment" : "mesh_fragment"),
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
    *program = (MkProgram){name, gl->GetUniformLocation(name, "projection"),
                           gl->GetUniformLocation(name, "perspective"),
                           gl->GetUniformLocation(name, "light"),
                           gl->GetUniformLocation(name, "far_side")};
    return true;
}

const MkProgram *mk_programs_get(MkPrograms *programs, const MkGl *gl, const MkStyle *style,
                                 bool ray_cast, MkDiag *diag) {
    const size_t shading =
        style->pass == MK_PASS_COLOR && style->look == MK_LOOK_STUDIO ? MK_PASS_COUNT : style->pass;
    MkProgram *program = &programs->compiled[ray_cast][shading];
    return program->name || link(program, gl, shadings[shading], ray_cast, diag) ? program : NULL;
}

void mk_programs_free(MkPrograms *programs, const MkGl *gl) {
    for (size_t kind = 0; kind < MK_COUNT(programs->compiled); kind++)
        for (size_t shading = 0; shading < MK_SHADINGS; shading++)
            gl->DeleteProgram(programs->compiled[kind][shading].name);
    *programs = (MkPrograms){0};
}

#include "render/gl/linker.h"

#include "base/cache.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/source.h"

#include <string.h>

enum { STAGES = 2, SOURCES = 2 + MK_MAX_SHADER_FILES };

typedef struct Stage {
    GLenum kind;
    const char *sources[SOURCES];
} Stage;

static Stage stage_of(GLenum kind, const char *defines,
                      const char *const files[MK_MAX_SHADER_FILES]) {
    Stage stage = {kind, {"#version 330 core\n", defines}};
    for (size_t i = 0; i < MK_MAX_SHADER_FILES; i++)
        stage.sources[2 + i] = files[i] ? mk_embedded_find("shaders", files[i])->data : "";
    return stage;
}

static bool is_linked(const MkGl *gl, GLuint program) {
    GLint linked = GL_FALSE;
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    return linked != GL_FALSE;
}

static bool compile(const MkGl *gl, GLuint program, const Stage stages[STAGES], MkDiag *diag) {
    GLuint shaders[STAGES];
    for (size_t i = 0; i < STAGES; i++) {
        shaders[i] = gl->CreateShader(stages[i].kind);
        gl->ShaderSource(shaders[i], SOURCES, stages[i].sources, NULL);
        gl->CompileShader(shaders[i]);
        gl->AttachShader(program, shaders[i]);
        gl->DeleteShader(shaders[i]); /* GL keeps a shader for as long as it is attached */
    }
    gl->LinkProgram(program);
    if (is_linked(gl, program))
        return true;
    char logs[3][1024] = {""};
    gl->GetShaderInfoLog(shaders[0], sizeof logs[0], NULL, logs[0]);
    gl->GetShaderInfoLog(shaders[1], sizeof logs[1], NULL, logs[1]);
    gl->GetProgramInfoLog(program, sizeof logs[2], NULL, logs[2]);
    return mk_fail_machine(diag, "gl-failed", MK_NOWHERE,
                           "the driver rejects a shader:\n%s%s%s" MK_CURE
                           "try another --backend or --device",
                           logs[0], logs[1], logs[2]);
}

/* Mesa's own switch turns our copies off too. Newer versions still offer binaries under it. */
static bool is_cache_off(void) {
    const char *value = getenv("MESA_SHADER_CACHE_DISABLE");
    return value && strspn(value, "1tTyY") > 0;
}

/* Returns the format in which to cache program binaries, or 0 not to cache them. Mesa has a cache
 * of its own, but builds GLSL's whole built-in library before it looks there, which takes a tenth
 * of the time of one picture. Other drivers are left to use their own caches. */
static GLenum binary_format(const MkGl *gl) {
    GLint count = 0;
    GLint format = 0;
    if (is_cache_off() || !gl->GetProgramBinary || !gl->ProgramBinary ||
        !strstr((const char *)gl->GetString(GL_VERSION), "Mesa"))
        return 0;
    gl->GetIntegerv(GL_NUM_PROGRAM_BINARY_FORMATS, &count);
    if (count == 1)
        gl->GetIntegerv(GL_PROGRAM_BINARY_FORMATS, &format);
    return (GLenum)format;
}

static uint64_t hash_texts(uint64_t hash, const char *const *texts, size_t count) {
    for (size_t i = 0; i < count; i++)
        hash = texts[i] ? mk_hash_bytes(hash, texts[i], strlen(texts[i]) + 1) : hash;
    return hash;
}

/* A new driver or new shader source changes the entry's stamp but not its name, so the new binary
 * overwrites the old one and no stale files are left. */
static MkCacheEntry cache_entry_of(const MkGl *gl, const MkProgramSource *source,
                                   const Stage stages[STAGES]) {
    const char *const purpose[] = {gl->origin, source->defines};
    const char *const driver[] = {(const char *)gl->GetString(GL_RENDERER),
                                  (const char *)gl->GetString(GL_VERSION)};
    uint64_t name = hash_texts(0, purpose, MK_COUNT(purpose));
    name = hash_texts(name, source->vertex, MK_MAX_SHADER_FILES);
    name = hash_texts(name, source->fragment, MK_MAX_SHADER_FILES);
    uint64_t stamp = hash_texts(name, driver, MK_COUNT(driver));
    for (size_t i = 0; i < STAGES; i++)
        stamp = hash_texts(stamp, stages[i].sources, SOURCES);
    return mk_cache_entry("shader-", name, stamp);
}

/* Returns false if no binary is cached, or if the driver rejects it as coming from another
 * build. */
static bool load_binary(const MkGl *gl, GLuint program, GLenum format, const MkCacheEntry *entry) {
    MkBuffer binary = {0};
    if (mk_cache_load(entry, &binary))
        gl->ProgramBinary(program, format, binary.data, (GLsizei)binary.size);
    mk_buffer_free(&binary);
    return is_linked(gl, program);
}

static void store_binary(const MkGl *gl, GLuint program, const MkCacheEntry *entry) {
    MkBuffer binary = {0};
    GLint size = 0;
    gl->GetProgramiv(program, GL_PROGRAM_BINARY_LENGTH, &size);
    if (size > 0 && mk_buffer_extend(&binary, (size_t)size)) {
        GLsizei written = 0;
        gl->GetProgramBinary(program, size, &written, &(GLenum){0}, binary.data);
        if (written == size)
            mk_cache_store(entry, &binary);
    }
    mk_buffer_free(&binary);
}

GLuint mk_program_link(const MkGl *gl, const MkProgramSource *source, MkDiag *diag) {
    const Stage stages[STAGES] = {stage_of(GL_VERTEX_SHADER, source->defines, source->vertex),
                                  stage_of(GL_FRAGMENT_SHADER, source->defines, source->fragment)};
    const GLenum format = binary_format(gl);
    const MkCacheEntry entry = cache_entry_of(gl, source, stages);
    const GLuint program = gl->CreateProgram();
    if (format && load_binary(gl, program, format, &entry))
        return program;
    if (!compile(gl, program, stages, diag)) {
        gl->DeleteProgram(program);
        return 0;
    }
    if (format)
        store_binary(gl, program, &entry);
    return program;
}

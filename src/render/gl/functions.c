#include "render/gl/functions.h"

#include <dlfcn.h>
#include <string.h>

static bool has_extension(const MkGl *gl, const char *name) {
    GLint count = 0;
    gl->GetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLint i = 0; i < count; i++)
        if (strcmp((const char *)gl->GetStringi(GL_EXTENSIONS, (GLuint)i), name) == 0)
            return true;
    return false;
}

bool mk_gl_load(MkGl *gl, MkFunctionFinder find, const char *origin) {
    bool complete = true;
#define LOAD(Type, name)                                                                           \
    gl->name = (Type)find("gl" #name);                                                             \
    complete &= gl->name != NULL;
    MK_GL_FUNCTIONS(LOAD)
#undef LOAD
    gl->GetProgramBinary = (PFNGLGETPROGRAMBINARYPROC)find("glGetProgramBinary");
    gl->ProgramBinary = (PFNGLPROGRAMBINARYPROC)find("glProgramBinary");
    gl->DrawElementsInstancedBaseInstance = complete && has_extension(gl, "GL_ARB_base_instance")
                                                ? (PFNGLDRAWELEMENTSINSTANCEDBASEINSTANCEPROC)find(
                                                      "glDrawElementsInstancedBaseInstance")
                                                : NULL;
    gl->origin = origin;
    return complete;
}

MkFunction mk_library_function(void *library, const char *name) {
    const void *address = dlsym(library, name);
    MkFunction function;
    memcpy(&function, &address, sizeof function);
    return function;
}

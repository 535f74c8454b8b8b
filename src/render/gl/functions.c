#include "render/gl/functions.h"

#include <dlfcn.h>
#include <string.h>

bool mk_gl_load(MkGl *gl, MkFunctionFinder find, const char *origin) {
    bool complete = true;
#define LOAD(Type, name)                                                                           \
    gl->name = (Type)find("gl" #name);                                                             \
    complete &= gl->name != NULL;
    MK_GL_FUNCTIONS(LOAD)
#undef LOAD
    gl->GetProgramBinary = (PFNGLGETPROGRAMBINARYPROC)find("glGetProgramBinary");
    gl->ProgramBinary = (PFNGLPROGRAMBINARYPROC)find("glProgramBinary");
    gl->origin = origin;
    return complete;
}

MkFunction mk_library_function(void *library, const char *name) {
    const void *address = dlsym(library, name);
    MkFunction function;
    memcpy(&function, &address, sizeof function);
    return function;
}

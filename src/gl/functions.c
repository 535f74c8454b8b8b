#include "gl/functions.h"

#include <dlfcn.h>
#include <string.h>

bool mk_gl_load(MkGl *gl, MkFunctionFinder find) {
    bool complete = true;
#define LOAD(Type, name)                                                                           \
    gl->name = (Type)find("gl" #name);                                                             \
    complete &= gl->name != NULL;
    MK_GL_FUNCTIONS(LOAD)
#undef LOAD
    return complete;
}

MkFunction mk_library_function(void *library, const char *name) {
    const void *address = dlsym(library, name);
    MkFunction function;
    memcpy(&function, &address, sizeof function);
    return function;
}

#include "render/gl/variables.h"

#include <fnmatch.h>
#include <unistd.h>

/* These lists hold patterns for "NAME=VALUE". A driver reads the variables of the first. Those of
 * the second only say where to find one, so a bad value gives an error and never a crash. */
static const char *const for_drivers[] = {"GALLIUM_*", "LP_*",       "MESA_*",
                                          "DRAW_*",    "SOFTPIPE_*", NULL};
static const char *const for_loaders[] = {"LIBGL_*", "EGL_*", "__EGL_*", NULL};

/* These are common, and are known to work. */
static const char *const harmless[] = {"GALLIUM_DRIVER=",
                                       "GALLIUM_DRIVER=llvmpipe",
                                       "GALLIUM_DRIVER=softpipe",
                                       "LP_NUM_THREADS=*",
                                       "MESA_*_CACHE_*",
                                       "MESA_GL_VERSION_OVERRIDE=3.3",
                                       "MESA_GL_VERSION_OVERRIDE=4.[0-6]",
                                       "MESA_GLSL_VERSION_OVERRIDE=330",
                                       "MESA_GLSL_VERSION_OVERRIDE=4[0-6]0",
                                       "LIBGL_ALWAYS_SOFTWARE=*",
                                       "EGL_LOG_LEVEL=*",
                                       NULL};

static bool matches_any(const char *variable, const char *const *patterns) {
    for (; *patterns; patterns++)
        if (fnmatch(*patterns, variable, 0) == 0)
            return true;
    return false;
}

static bool is_suspect(const char *variable, const char *const *patterns) {
    return matches_any(variable, patterns) && !matches_any(variable, harmless);
}

bool mk_gl_risky_variables(MkStrings *variables, MkArena *arena, MkDiag *diag) {
    *variables = (MkStrings){0};
    for (char **variable = environ; *variable; variable++) {
        if (!is_suspect(*variable, for_drivers))
            continue;
        const char *copy = mk_arena_copy(arena, *variable, diag);
        if (!copy || !mk_strings_add(variables, copy, arena, diag))
            return false;
    }
    return true;
}

MkPhrase mk_gl_variables_cure(void) {
    MkPhrase list = {0};
    for (char **variable = environ; *variable; variable++)
        if (is_suspect(*variable, for_drivers) || is_suspect(*variable, for_loaders))
            list = mk_phrase("%s%s%.100s", list.text, *list.text ? ", " : "", *variable);
    return *list.text ? mk_phrase("check %.600s in the environment; or ", list.text) : list;
}

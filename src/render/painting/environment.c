#include "render/painting/environment.h"

#include "render/gl/variables.h"
#include "render/painting/probe.h"

#include <string.h>

static MkPhrase name_of(const char *variable) {
    return mk_phrase("%.*s", (int)strcspn(variable, "="), variable);
}

static void set_variable(const char *variable) {
    const char *equals = strchr(variable, '=');
    if (equals)
        setenv(name_of(variable).text, equals + 1, true);
}

/* Which values work depends on the driver and its version, so the only way to know is to try. All
 * the variables are removed, and then put back one at a time. */
static bool remove_culprits(MkStrings variables, MkBackendChoice choice, MkDiag *diag) {
    for (size_t i = 0; i < variables.count; i++)
        unsetenv(name_of(variables.items[i]).text);
    const bool is_their_fault = mk_opengl_can_draw(choice);
    for (size_t i = 0; i < variables.count; i++) {
        const char *variable = variables.items[i];
        set_variable(variable);
        if (!is_their_fault || mk_opengl_can_draw(choice))
            continue;
        mk_warn(diag, "bad-driver-variable", MK_NOWHERE,
                "OpenGL does not work with %s in the environment%s" MK_CURE
                "correct it, or unset it",
                variable, diag->strict ? "" : ", so that is ignored");
        if (diag->strict) {
            for (size_t later = i + 1; later < variables.count; later++)
                set_variable(variables.items[later]);
            return false;
        }
        unsetenv(name_of(variable).text);
    }
    return true;
}

bool mk_environment_check(MkBackendChoice choice, MkDiag *diag) {
    static bool is_checked; /* the environment belongs to the whole process */
    if (!mk_backend_uses_gl(choice.backend))
        return true;
    MkArena arena = {0};
    MkStrings variables;
    is_checked = is_checked || (mk_gl_risky_variables(&variables, &arena, diag) &&
                                (variables.count == 0 || mk_opengl_can_draw(choice) ||
                                 remove_culprits(variables, choice, diag)));
    mk_arena_free(&arena);
    return is_checked;
}

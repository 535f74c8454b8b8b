#include "render/gl/context.h"

#include "base/process.h"
#include "render/gl/target.h"
#include "render/gl/variables.h"

#include <stdlib.h>

/* Clears one pixel and reads it back, because some devices create a context and then draw
 * nothing. */
static bool can_draw(const MkGl *gl) {
    MkTarget target = {0};
    unsigned char pixel[4] = {0};
    if (mk_target_bind(&target, gl, (MkSize){1, 1}, GL_RGBA8)) {
        gl->ClearColor(0, 1, 0, 1);
        gl->Clear(GL_COLOR_BUFFER_BIT);
        gl->ReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    }
    mk_target_free(&target, gl);
    return pixel[0] == 0 && pixel[1] == 255;
}

void mk_gl_use_one_thread(void) {
    setenv("LP_NUM_THREADS", "0", false);
}

bool mk_context_open(MkContext *context, MkBackendChoice attempt, MkPhrase *problem) {
    /* llvmpipe would wait for ever on a thread that it failed to start. */
    if (mk_process_is_short_of_address_space())
        mk_gl_use_one_thread();
    const bool is_egl = attempt.backend == MK_BACKEND_EGL;
    if (!(is_egl ? mk_egl_open(&context->driver, attempt.device, problem)
                 : mk_osmesa_open(&context->driver, problem)))
        return false;
    if (mk_gl_load(&context->gl, context->driver.find, is_egl ? "egl" : "osmesa") &&
        can_draw(&context->gl))
        return true;
    *problem = mk_phrase("it starts, but fails to draw");
    mk_context_close(context);
    return false;
}

bool mk_context_borrow(MkContext *context, MkFunctionFinder find, MkDiag *diag) {
    return mk_gl_load(&context->gl, find, "window") ||
           mk_fail_machine(diag, "no-gl", MK_NOWHERE,
                           "the window's driver lacks part of OpenGL 3.3" MK_CURE
                           "%stry LIBGL_ALWAYS_SOFTWARE=1",
                           mk_gl_variables_cure().text);
}

void mk_context_close(MkContext *context) {
    if (context->driver.close)
        context->driver.close(&context->driver);
}

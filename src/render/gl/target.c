#include "render/gl/target.h"

static void attach(const MkGl *gl, GLuint storage, GLenum attachment, GLenum format, MkSize size) {
    gl->BindRenderbuffer(GL_RENDERBUFFER, storage);
    gl->RenderbufferStorage(GL_RENDERBUFFER, format, size.width, size.height);
    gl->FramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage);
}

bool mk_target_bind(MkTarget *target, const MkGl *gl, MkSize size, GLenum format) {
    if (!target->framebuffer) {
        gl->GenFramebuffers(1, &target->framebuffer);
        gl->GenRenderbuffers(2, target->storage);
    }
    gl->BindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    if (target->size.width == size.width && target->size.height == size.height)
        return true;
    attach(gl, target->storage[0], GL_COLOR_ATTACHMENT0, format, size);
    attach(gl, target->storage[1], GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT32F, size);
    const bool complete = gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    target->size = complete ? size : (MkSize){0};
    return complete;
}

void mk_target_free(MkTarget *target, const MkGl *gl) {
    gl->DeleteFramebuffers(1, &target->framebuffer);
    gl->DeleteRenderbuffers(2, target->storage);
    *target = (MkTarget){0};
}

int mk_target_limit(const MkGl *gl) {
    GLint limits[3] = {0};
    gl->GetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &limits[0]);
    gl->GetIntegerv(GL_MAX_VIEWPORT_DIMS, &limits[1]);
    const GLint viewport = limits[1] < limits[2] ? limits[1] : limits[2];
    return limits[0] < viewport ? limits[0] : viewport;
}

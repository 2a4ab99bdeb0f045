/* Nobody sees the window, so OpenGL need not fill it, unless its pixels are wanted. */
#include "adapters/engines/native/opengl/opengl.h"

static const hook skipped[] = {{"glFlush", return_zero},
                               {"glFinish", return_zero},
                               {"glClear", return_zero},
                               {"glDrawArrays", return_zero},
                               {"glDrawElements", return_zero},
                               {"glDrawArraysInstanced", return_zero},
                               {"glDrawElementsInstanced", return_zero},
                               {"glViewport", return_zero}};

/* The first two would send the picture to the X server. */
static size_t count_skipped(void) {
    return settings.pixels ? 2 : RTK_COUNT(skipped);
}

static void *unless_skipped(const char *name, void *real) {
    for (size_t i = 0; real && i < count_skipped(); i++) {
        if (strcmp(name, skipped[i].name) == 0)
            return skipped[i].replacement;
    }
    return real;
}

#define DEFINE_LOADER(loader)                                                                      \
    static void *loader(const char *name) {                                                        \
        WITH_REAL(loader);                                                                         \
        return unless_skipped(name, real(name));                                                   \
    }
DEFINE_LOADER(load_by_sdl)
DEFINE_LOADER(load_by_glfw)
DEFINE_LOADER(load_by_glx)

/* GLEW loads OpenGL, and then fails for want of GLX, which SDL's offscreen context does without. */
static unsigned start_glew(void) {
    enum { NO_GLX_DISPLAY = 4 };
    WITH_REAL(start_glew);
    unsigned failure = real();
    return failure == NO_GLX_DISPLAY ? 0 : failure;
}

static bool open_opengl(void) {
    const hook loaders[] = {{"SDL_GL_GetProcAddress", load_by_sdl},
                            {"glfwGetProcAddress", load_by_glfw},
                            {"glXGetProcAddressARB", load_by_glx},
                            {"glewInit", start_glew}};
    if (!settings.play) {
        hook_all(skipped, count_skipped());
        HOOK_ALL(loaders);
    }
    if (settings.pixels)
        opengl_screen_open();
    return false;
}

const engine opengl = {
    .open = open_opengl,
    .files = NAMES("*/glad?(_glx|_egl).@(h|c|cpp)", "*/glad/?(src/)@(gl|glx|egl|gles2|vulkan).[ch]",
                   "*/glew.c"),
};

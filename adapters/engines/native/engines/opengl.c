/* Nobody sees the window, so OpenGL need not fill it. */
#include "adapters/engines/native/engines/engines.h"

static const hook skipped[] = {{"glClear", return_zero},
                               {"glDrawArrays", return_zero},
                               {"glDrawElements", return_zero},
                               {"glDrawArraysInstanced", return_zero},
                               {"glDrawElementsInstanced", return_zero},
                               {"glFlush", return_zero},
                               {"glFinish", return_zero},
                               {"glViewport", return_zero}};

void *opengl_function(const char *name, void *real) {
    for (size_t i = 0; real && i < RTK_COUNT(skipped); i++) {
        if (strcmp(name, skipped[i].name) == 0)
            return skipped[i].replacement;
    }
    return real;
}

void opengl_open(void) {
    HOOK_ALL(skipped);
}

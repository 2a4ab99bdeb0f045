/* Reads what OpenGL drew. Buffers are not swapped, so the back one has the picture. */
#include "adapters/engines/native/opengl/opengl.h"

enum { VERSION = 0x1F02, RGBA = 0x1908, UNSIGNED_BYTE = 0x1401, BYTES_OF_A_PIXEL = 4 };

/* Its functions serve whichever context is current, however the game made that. */
static void *library;
#define GL(result, name, ...) ((result(*)(__VA_ARGS__))dlsym(library, name))

static int window_width, window_height;
static unsigned buffer_width, buffer_height; /* Under X. */

static window_pixels read_back_buffer(void) {
    static uint8_t *bytes;
    if (!GL(const char *, "glGetString", unsigned)(VERSION))
        return (window_pixels){0};
    int pitch = BYTES_OF_A_PIXEL * window_width;
    free(bytes);
    bytes = MUST(calloc((size_t)window_height, (size_t)pitch));
    GL(void, "glReadPixels", int, int, int, int, unsigned, unsigned, void *)
    (0, 0, window_width, window_height, RGBA, UNSIGNED_BYTE, bytes);
    return (window_pixels){.top_left = bytes + (size_t)pitch * (size_t)(window_height - 1),
                           .width = window_width,
                           .height = window_height,
                           .pitch = -pitch,
                           .drawn_width = window_width,
                           .drawn_height = window_height};
}

/* Mesa sizes its buffers by this. A branch cannot ask the X server, and the server does not know of
 * a size that only the adapter has granted. */
static int get_geometry(void *display, unsigned long window, unsigned long *root, int *x, int *y,
                        unsigned *width, unsigned *height, unsigned *border, unsigned *depth) {
    int status = 1;
    if (!is_copy()) {
        WITH_REAL(get_geometry);
        status = real(display, window, root, x, y, &buffer_width, &buffer_height, border, depth);
    }
    *width = buffer_width = RTK_MAX(buffer_width, (unsigned)window_width);
    *height = buffer_height = RTK_MAX(buffer_height, (unsigned)window_height);
    return status;
}

/* Mesa asks again only after a swap. */
static void grow_buffers(void) {
    INSIDE_ADAPTER;
    void *display = GL(void *, "glXGetCurrentDisplay", void)();
    unsigned long drawable = GL(unsigned long, "glXGetCurrentDrawable", void)();
    if (display && drawable)
        GL(void, "glXSwapBuffers", void *, unsigned long)(display, drawable);
}

void opengl_present(int width, int height) {
    if (!library || width < 1 || height < 1)
        return;
    window_width = width;
    window_height = height;
    pixels_present(read_back_buffer);
    if (buffer_width && !is_copy() && (width > (int)buffer_width || height > (int)buffer_height))
        grow_buffers();
}

void opengl_screen_open(void) {
    library = dlopen("libGL.so.1", RTLD_LAZY);
    if (library)
        hook_at(dlsym(library, "XGetGeometry"), get_geometry);
}

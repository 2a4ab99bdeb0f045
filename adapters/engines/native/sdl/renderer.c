/* The calls to SDL's renderer. They are noted only when the picture is wanted, and draw only when
 * its pixels are. */
#include "adapters/engines/native/opengl/opengl.h"
#include "adapters/engines/native/sdl/sdl.h"

/* SDL2 has each call with whole numbers and with floats, and SDL3 only with floats. */
static double number(const void *numbers, size_t index, bool floats) {
    return floats ? ((const float *)numbers)[index] : (double)((const int *)numbers)[index];
}

static box box_of(const void *rect, bool floats) {
    return (box){number(rect, 0, floats), number(rect, 1, floats), number(rect, 2, floats),
                 number(rect, 3, floats)};
}

static bool is_wanted(void) {
    return is_recording && is_game_thread;
}

box sdl_size_of_texture(void *texture) {
    int size[4] = {0};
    if (is_sdl3)
        ENGINE(bool, "SDL_GetTextureSize", void *, void *, void *)(texture, size + 2, size + 3);
    else
        ENGINE(int, "SDL_QueryTexture", void *, void *, void *, int *, int *)
    (texture, NULL, NULL, size + 2, size + 3);
    return box_of(size, is_sdl3);
}

/* With no box, the call covers the whole viewport. */
static void record(void *renderer, drawing call, const box *at) {
    sdl_rect view = {0};
    float x = 1, y = 1;
    ENGINE(void, is_sdl3 ? "SDL_GetRenderViewport" : "SDL_RenderGetViewport", void *, sdl_rect *)
    (renderer, &view);
    ENGINE(void, is_sdl3 ? "SDL_GetRenderScale" : "SDL_RenderGetScale", void *, float *, float *)
    (renderer, &x, &y);
    box own = at ? *at : (box){0, 0, view.w, view.h};
    call.box = (box){(view.x + own.x) * x, (view.y + own.y) * y, own.width * x, own.height * y};
    void *target = ENGINE(void *, "SDL_GetRenderTarget", void *)(renderer);
    call.surface = target ? sdl_identify(target) : 0;
    picture_add(&call, (double)(view.x + view.w) * x, (double)(view.y + view.h) * y);
}

static int record_shape(void *renderer, drawing call, const box *at) {
    if (is_wanted()) {
        INSIDE_ADAPTER;
        uint8_t *colour = call.colour;
        ENGINE(int, "SDL_GetRenderDrawColor", void *, uint8_t *, uint8_t *, uint8_t *, uint8_t *)
        (renderer, colour, colour + 1, colour + 2, colour + 3);
        uint32_t mode = 0;
        ENGINE(int, "SDL_GetRenderDrawBlendMode", void *, uint32_t *)(renderer, &mode);
        call.blend =
            strcmp(call.shape, "clear") != 0 ? sdl_blend_of(mode, colour[3]) : BLEND_USUALLY;
        record(renderer, call, at);
    }
    return sdl_succeed();
}

static int rectangles(void *renderer, const int *rects, int count, bool floats, bool is_outline) {
    for (int i = 0; is_wanted() && i < count; i++) {
        box at = rects ? box_of(rects + 4 * i, floats) : (box){0};
        record_shape(renderer, (drawing){"rectangle", .is_outline = is_outline},
                     rects ? &at : NULL);
    }
    return sdl_succeed();
}

/* `stride` is in bytes. */
static int through(void *renderer, const char *shape, const char *points, int count, size_t stride,
                   bool floats) {
    if (!is_wanted() || !points || count < 1)
        return sdl_succeed();
    drawing call = {.shape = shape};
    for (int i = 0; i < count; i++, points += stride)
        drawing_add_point(&call, number(points, 0, floats), number(points, 1, floats));
    return record_shape(renderer, call, &call.box);
}

static int copy(void *renderer, void *texture, const void *part, const void *to, double degrees,
                int flip, bool floats) {
    if (!is_wanted() || !texture)
        return sdl_succeed();
    INSIDE_ADAPTER;
    box from = part ? box_of(part, is_sdl3) : (box){0}, at = to ? box_of(to, floats) : (box){0};
    drawing call = {.degrees = degrees, .more = {from.x, from.y, from.width, from.height}};
    uint8_t *colour = call.colour;
    ENGINE(int, "SDL_GetTextureColorMod", void *, uint8_t *, uint8_t *, uint8_t *)
    (texture, colour, colour + 1, colour + 2);
    ENGINE(int, "SDL_GetTextureAlphaMod", void *, uint8_t *)(texture, colour + 3);
    uint32_t mode = 0;
    ENGINE(int, "SDL_GetTextureBlendMode", void *, uint32_t *)(texture, &mode);
    call.blend = sdl_blend_of(mode, colour[3]);
    sdl_describe_image(texture, &call);
    call.image += (uint64_t)flip;
    record(renderer, call, to ? &at : NULL);
    return sdl_succeed();
}

/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type */
#define DEFINE_CALLS(kind, floats)                                                                 \
    static int kind##_rectangle(void *renderer, const void *rect) {                                \
        return rectangles(renderer, rect, 1, floats, false);                                       \
    }                                                                                              \
    static int kind##_rectangles(void *renderer, const void *rects, int count) {                   \
        return rectangles(renderer, rects, count, floats, false);                                  \
    }                                                                                              \
    static int kind##_frames(void *renderer, const void *rects, int count) {                       \
        return rectangles(renderer, rects, count, floats, true);                                   \
    }                                                                                              \
    static int kind##_frame(void *renderer, const void *rect) {                                    \
        return kind##_frames(renderer, rect, 1);                                                   \
    }                                                                                              \
    static int kind##_lines(void *renderer, const void *points, int count) {                       \
        return through(renderer, "lines", points, count, 2 * sizeof(kind), floats);                \
    }                                                                                              \
    static int kind##_points(void *renderer, const void *points, int count) {                      \
        return through(renderer, "points", points, count, 2 * sizeof(kind), floats);               \
    }                                                                                              \
    static int kind##_point(void *renderer, kind x, kind y) {                                      \
        return kind##_points(renderer, (kind[]){x, y}, 1);                                         \
    }                                                                                              \
    static int kind##_line(void *renderer, kind x, kind y, kind to_x, kind to_y) {                 \
        return kind##_lines(renderer, (kind[]){x, y, to_x, to_y}, 2);                              \
    }                                                                                              \
    static int kind##_copy(void *renderer, void *texture, const void *part, const void *to) {      \
        return copy(renderer, texture, part, to, 0, 0, floats);                                    \
    }                                                                                              \
    static int kind##_turn(void *renderer, void *texture, const void *part, const void *to,        \
                           double degrees, const void *centre, int flip) {                         \
        (void)centre;                                                                              \
        return copy(renderer, texture, part, to, degrees, flip, floats);                           \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
DEFINE_CALLS(int, false)
DEFINE_CALLS(float, true)

static int geometry(void *renderer, void *texture, const void *vertices, int count) {
    (void)texture;
    return through(renderer, "vertices", vertices, count, is_sdl3 ? 32 : 20, true);
}

static int raw_geometry(void *renderer, void *texture, const void *points, int stride,
                        const void *colours, int colour_stride, const void *places,
                        int place_stride, int count) {
    (void)texture, (void)colours, (void)colour_stride, (void)places, (void)place_stride;
    return through(renderer, "vertices", points, count, (size_t)stride, true);
}

/* Three corners say where it goes, and one that is left out is the viewport's. */
static int affine(void *renderer, void *texture, const void *part, const float *origin,
                  const float *right, const float *down) {
    const float *corners[] = {origin, right, down};
    drawing bounds = {0};
    for (size_t i = 0; i < RTK_COUNT(corners); i++) {
        if (corners[i])
            drawing_add_point(&bounds, corners[i][0], corners[i][1]);
    }
    box at = bounds.box;
    float to[] = {(float)at.x, (float)at.y, (float)at.width, (float)at.height};
    return float_copy(renderer, texture, part, bounds.points ? to : NULL);
}

static int debug_text(void *renderer, float x, float y, const char *text) {
    return record_shape(renderer, (drawing){"text", .text = text},
                        &(box){x, y, 8 * (double)strlen(text), 8});
}

static int formatted_debug_text(void *renderer, float x, float y, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    ENGINE(int, "SDL_vsnprintf", char *, size_t, const char *, va_list)
    (text, sizeof text, format, arguments);
    va_end(arguments);
    return ENGINE(bool, "SDL_RenderDebugText", void *, float, float, const char *)(renderer, x, y,
                                                                                   text);
}

static int clear(void *renderer) {
    return record_shape(renderer, (drawing){.shape = "clear"}, NULL);
}

static int swap_window(void *window) {
    int width = 0, height = 0;
    if (settings.pixels)
        ENGINE(void, "SDL_GetWindowSize", void *, int *, int *)(window, &width, &height);
    opengl_present(width, height);
    picture_present();
    return sdl_succeed();
}

static void *presented; /* The renderer that was last. */

/* SDL3 draws in a logical size of the game's choice, which it fits into a part of the window. */
static window_pixels read_renderer(void) {
    window_pixels shown = sdl_screen_of(sdl_window);
    int width = 0, height = 0, mode = 0;
    if (is_sdl3 && shown.top_left)
        ENGINE(bool, "SDL_GetRenderLogicalPresentation", void *, int *, int *, int *)
    (presented, &width, &height, &mode);
    if (!mode)
        return shown;
    float numbers[4];
    ENGINE(bool, "SDL_GetRenderLogicalPresentationRect", void *, float *)(presented, numbers);
    box part = box_of(numbers, true);
    int left = (int)RTK_MAX(part.x, 0), top = (int)RTK_MAX(part.y, 0);
    shown.top_left += (ptrdiff_t)top * shown.pitch + (ptrdiff_t)left * 4;
    shown.width = RTK_MIN((int)part.width, shown.width - left);
    shown.height = RTK_MIN((int)part.height, shown.height - top);
    shown.drawn_width = width, shown.drawn_height = height;
    return shown;
}

/* Colours and viewports pile up in the renderer's queue until something empties it. */
static int present_renderer(void *renderer) {
    ENGINE(int, is_sdl3 ? "SDL_FlushRenderer" : "SDL_RenderFlush", void *)(renderer);
    presented = renderer;
    pixels_present(read_renderer);
    picture_present();
    return sdl_succeed();
}

/* There is no graphics card, whatever the game asks for. */
static void *create_renderer(void *window, intptr_t driver, uint32_t flags) {
    (void)driver, (void)flags;
    WITH_REAL(create_renderer);
    return real(window, is_sdl3 ? 0 : -1, 0);
}

static int swap_interval;

static int set_swap_interval(int wanted) {
    swap_interval = wanted;
    return sdl_succeed();
}

static int get_swap_interval(int *into) {
    if (!is_sdl3)
        return swap_interval;
    *into = swap_interval;
    return sdl_succeed();
}

void sdl_renderer_open(void) {
    const hook window[] = {{"SDL_CreateRenderer", create_renderer},
                           {"SDL_RenderPresent", present_renderer},
                           {"SDL_GL_SwapWindow", swap_window},
                           {"SDL_GL_SetSwapInterval", set_swap_interval},
                           {"SDL_GL_GetSwapInterval", get_swap_interval}};
    const hook both[] = {{"SDL_RenderClear", clear},
                         {"SDL_RenderGeometry", geometry},
                         {"SDL_RenderGeometryRaw", raw_geometry}};
    const hook sdl2[] = {{"SDL_RenderFillRect", int_rectangle},
                         {"SDL_RenderFillRectF", float_rectangle},
                         {"SDL_RenderDrawRect", int_frame},
                         {"SDL_RenderDrawRectF", float_frame},
                         {"SDL_RenderFillRects", int_rectangles},
                         {"SDL_RenderFillRectsF", float_rectangles},
                         {"SDL_RenderDrawRects", int_frames},
                         {"SDL_RenderDrawRectsF", float_frames},
                         {"SDL_RenderDrawPoint", int_point},
                         {"SDL_RenderDrawPointF", float_point},
                         {"SDL_RenderDrawPoints", int_points},
                         {"SDL_RenderDrawPointsF", float_points},
                         {"SDL_RenderDrawLine", int_line},
                         {"SDL_RenderDrawLineF", float_line},
                         {"SDL_RenderDrawLines", int_lines},
                         {"SDL_RenderDrawLinesF", float_lines},
                         {"SDL_RenderCopy", int_copy},
                         {"SDL_RenderCopyF", float_copy},
                         {"SDL_RenderCopyEx", int_turn},
                         {"SDL_RenderCopyExF", float_turn}};
    const hook sdl3[] = {
        {"SDL_RenderFillRect", float_rectangle},
        {"SDL_RenderRect", float_frame},
        {"SDL_RenderFillRects", float_rectangles},
        {"SDL_RenderRects", float_frames},
        {"SDL_RenderPoint", float_point},
        {"SDL_RenderPoints", float_points},
        {"SDL_RenderLine", float_line},
        {"SDL_RenderLines", float_lines},
        {"SDL_RenderTexture", float_copy},
        {"SDL_RenderTextureRotated", float_turn},
        {"SDL_RenderTextureAffine", affine},
        /* Their further arguments are floats, which have registers of their own. */
        {"SDL_RenderTextureTiled", float_copy},
        {"SDL_RenderTexture9Grid", float_copy},
        {"SDL_RenderTexture9GridTiled", float_copy},
        {"SDL_RenderDebugText", debug_text}};
    HOOK_ALL(window);
    HOOK_DRAWING(both);
    if (is_sdl3)
        HOOK_DRAWING(sdl3);
    else
        HOOK_DRAWING(sdl2);
    hook_at(symbol("SDL_RenderDebugTextFormat"), formatted_debug_text);
}

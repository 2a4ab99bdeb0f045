/* All that SFML draws passes through one method, as vertices. */
#include "adapters/engines/native/sfml/sfml.h"

typedef struct vertex {
    float x, y;
    uint8_t colour[4];
    float u, v;
} vertex;

/* SFML 3's size, which is the greater. It has a stencil mode between the blend mode and the matrix.
 */
typedef struct render_states {
    float words[32];
} render_states;

static const float *matrix_of(const render_states *states) {
    return states->words + (sfml_version >= SFML_3_0 ? 11 : 6);
}

typedef struct rectangle {
    int x, y, w, h;
} rectangle;

static rtk_text words;     /* Of the sf::Text that is being drawn, */
static unsigned font_size; /* as is this. */

static unsigned blend_of(const render_states *states) {
    enum { ONE = 1, SOURCE_ALPHA = 6, REST_OF_SOURCE_ALPHA };
    unsigned mode[3]; /* The colours' two factors, and their equation. */
    memcpy(mode, states, sizeof mode);
    if (mode[0] == SOURCE_ALPHA && !mode[2] && (mode[1] == ONE || mode[1] == REST_OF_SOURCE_ALPHA))
        return mode[1] == ONE ? BLEND_BY_ADDING : BLEND_USUALLY;
    return BLEND_OTHERWISE + 100 * mode[2] + 10 * mode[0] + mode[1];
}

static void transform(const float *matrix, double *x, double *y) {
    double old_x = *x;
    *x = matrix[0] * old_x + matrix[4] * *y + matrix[12];
    *y = matrix[1] * old_x + matrix[5] * *y + matrix[13];
}

/* The width of a text follows from its words, so only its corner is given. */
static void draw_vertices(void *target, const vertex *vertices, size_t count, int kind,
                          const render_states *states) {
    enum { TRIANGLES = 3 }; /* Points and lines come before. */
    if (!is_recording || !is_game_thread || !vertices || !count)
        return;
    INSIDE_ADAPTER;
    void *view = ENGINE(void *, "_ZNK2sf12RenderTarget7getViewEv", void *)(target);
    const float *camera = ENGINE(const float *, "_ZNK2sf4View12getTransformEv", void *)(view);
    rectangle port = ENGINE(rectangle, "_ZNK2sf12RenderTarget11getViewportERKNS_4ViewE", void *,
                            void *)(target, view);
    drawing call = {words.count ? "text" : "vertices",  .text = words.count ? words.items : NULL,
                    .pen = words.count ? font_size : 0, .blend = blend_of(states),
                    .is_outline = kind < TRIANGLES,     .surface = (uintptr_t)target};
    for (size_t i = 0; i < (words.count ? 1 : count); i++) {
        double x = words.count ? 0 : vertices[i].x, y = words.count ? 0 : vertices[i].y;
        transform(matrix_of(states), &x, &y);
        transform(camera, &x, &y);
        drawing_add_point(&call, port.x + (1 + x) / 2 * port.w, port.y + (1 - y) / 2 * port.h);
    }
    if (!words.count)
        call.more[4] = vertices->u, call.more[5] = vertices->v;
    memcpy(call.colour, vertices->colour, sizeof call.colour);
    picture_add(&call, port.x + port.w, port.y + port.h);
}

/* A buffer's vertices are the graphics card's, so only its origin is given. */
static void draw_buffer(void *target, void *buffer, size_t first, size_t count,
                        const render_states *states) {
    (void)buffer;
    draw_vertices(target, &(vertex){.u = (float)first, .v = (float)count}, 1, 0, states);
}

static void draw_whole_buffer(void *target, void *buffer, const render_states *states) {
    draw_buffer(target, buffer, 0, 0, states);
}

static void clear(void *target, uint32_t colour) {
    if (!is_recording || !is_game_thread)
        return;
    INSIDE_ADAPTER;
    drawing call = {"clear", .surface = (uintptr_t)target};
    memcpy(call.colour, &colour, sizeof call.colour);
    picture_add(&call, 0, 0);
}

static void clear_by_reference(void *target, const void *colour) {
    uint32_t parts;
    memcpy(&parts, colour, sizeof parts);
    clear(target, parts);
}

static void take_words(void *text) {
    INSIDE_ADAPTER;
    font_size = ENGINE(unsigned, "_ZNK2sf4Text16getCharacterSizeEv", void *)(text);
    void *string = ENGINE(void *, "_ZNK2sf4Text9getStringEv", void *)(text);
    for (const uint32_t *at = ENGINE(const uint32_t *, "_ZNK2sf6String7getDataEv", void *)(string);
         *at; at++)
        rtk_text_add(&words, &(char){*at < 0x80 ? (char)*at : (char)('a' + *at % 26)}, 1);
}

static void draw_text(void *text, void *target, render_states states) {
    if (is_recording && is_game_thread)
        take_words(text);
    else if (!settings.pixels)
        return;
    WITH_REAL(draw_text);
    real(text, target, states);
    words.count = 0;
}

void sfml_picture_open(void) {
    const hook calls[] = {
        {"_ZN2sf12RenderTarget4drawEPKNS_6VertexEmNS_13PrimitiveTypeERKNS_12RenderStatesE",
         draw_vertices},
        {"_ZN2sf12RenderTarget4drawERKNS_12VertexBufferEmmRKNS_12RenderStatesE", draw_buffer},
        {"_ZN2sf12RenderTarget4drawERKNS_12VertexBufferERKNS_12RenderStatesE", draw_whole_buffer},
        {"_ZN2sf12RenderTarget5clearERKNS_5ColorE", clear_by_reference},
        {"_ZN2sf12RenderTarget5clearENS_5ColorE", clear},
        {"_ZN2sf12RenderTarget5clearENS_5ColorENS_12StencilValueE", clear},
        {"_ZN2sf12RenderTarget12clearStencilENS_12StencilValueE", return_zero}};
    HOOK_DRAWING(calls);
    hook_at(symbol("_ZNK2sf4Text4drawERNS_12RenderTargetENS_12RenderStatesE"), draw_text);
}

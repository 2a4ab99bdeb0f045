/* All that raylib draws passes through rlgl: as vertices, or for a mesh as its matrices. */
#include "adapters/engines/native/raylib/raylib.h"

typedef struct matrix {
    float rows[4][4];
} matrix;

typedef struct colour {
    uint8_t parts[4];
} colour;

typedef struct font {
    uint64_t words[6];
} font;

static drawing call;
static unsigned blend;
static uint64_t textures_begun, surface;

static double window_width(void) {
    return ENGINE(int, "GetScreenWidth", void)();
}

static double window_height(void) {
    return ENGINE(int, "GetScreenHeight", void)();
}

static void transform(matrix by, double point[4]) {
    double old[4];
    memcpy(old, point, sizeof old);
    for (int i = 0; i < 4; i++)
        point[i] = by.rows[i][0] * old[0] + by.rows[i][1] * old[1] + by.rows[i][2] * old[2] +
                   by.rows[i][3] * old[3];
}

static void add_projected(const double point[4]) {
    call.has_depth |= point[3] != 1;
    if (point[3] > 0)
        drawing_add_point(&call, (1 + point[0] / point[3]) / 2 * window_width(),
                          (1 - point[1] / point[3]) / 2 * window_height());
}

static void add_vertex(float x, float y, float z) {
    if (!is_recording)
        return;
    double point[4] = {x, y, z, 1};
    transform(ENGINE(matrix, "rlGetMatrixTransform", void)(), point);
    transform(ENGINE(matrix, "rlGetMatrixModelview", void)(), point);
    transform(ENGINE(matrix, "rlGetMatrixProjection", void)(), point);
    add_projected(point);
}

static void set_colour(uint8_t red, uint8_t green, uint8_t blue, uint8_t alpha) {
    memcpy(call.colour, (uint8_t[]){red, green, blue, alpha}, sizeof call.colour);
}

static void set_texture_place(float u, float v) {
    call.more[4] = 100 * u, call.more[5] = 100 * v;
}

static void end_shape(void) {
    if (call.points) {
        INSIDE_ADAPTER;
        call.shape = call.text ? "text" : "vertices";
        call.blend = blend, call.surface = surface;
        picture_add(&call, window_width(), window_height());
    }
    call.points = 0;
    call.text = NULL;
    call.pen = 0;
    call.is_outline = call.has_depth = false;
}

static void begin_shape(int mode) {
    enum { LINES = 1 };
    call.is_outline = mode == LINES;
}

static void clear(colour with) {
    if (!is_recording)
        return;
    INSIDE_ADAPTER;
    drawing all = {"clear", .surface = surface};
    memcpy(all.colour, with.parts, sizeof all.colour);
    picture_add(&all, window_width(), window_height());
}

/* raylib's first two modes have our numbers. */
static void begin_blend(unsigned mode) {
    blend = mode < BLEND_OTHERWISE ? mode : BLEND_OTHERWISE + mode;
}

static void end_blend(void) {
    blend = BLEND_USUALLY;
}

static void begin_texture(void) {
    surface = ++textures_begun;
}

static void end_texture(void) {
    surface = 0;
}

/* One of a mesh's matrices leads to the screen. The corners of a cube show how it is turned. */
static void set_matrix(int location, matrix value) {
    (void)location;
    for (int corner = 0; is_recording && corner < 8; corner++) {
        double point[4] = {corner & 1, corner >> 1 & 1, corner >> 2, 1};
        transform(value, point);
        add_projected(point);
    }
    end_shape();
}

/* The width of a text follows from its words, so only its corner is given. */
static void draw_text(font face, const char *text, vector at, float size, float spacing,
                      colour tint) {
    (void)face, (void)spacing;
    call = (drawing){.text = text, .pen = size};
    memcpy(call.colour, tint.parts, sizeof call.colour);
    add_vertex(at.x, at.y, 0);
    end_shape();
}

void raylib_picture_open(void) {
    const hook hooks[] = {{"rlVertex3f", add_vertex},
                          {"rlColor4ub", set_colour},
                          {"rlTexCoord2f", set_texture_place},
                          {"rlEnd", end_shape},
                          {"rlSetUniformMatrix", set_matrix},
                          {"DrawTextEx", draw_text},
                          {"rlBegin", begin_shape},
                          {"ClearBackground", clear},
                          {"BeginBlendMode", begin_blend},
                          {"EndBlendMode", end_blend}};
    const hook targets[] = {{"BeginTextureMode", begin_texture}, {"EndTextureMode", end_texture}};
    HOOK_DRAWING(hooks);
    listen_to_all(targets, RTK_COUNT(targets));
}

/* SDL's surfaces, and what each surface and texture shows. */
#include "adapters/engines/native/sdl/sdl.h"

typedef struct pixels {
    int width, height, pitch;
    const char *bytes;
} pixels;

typedef struct image {
    uint64_t serial, digest;
    char *text;
    uint32_t ink; /* The text's SDL_Color. */
    pixels locked;
} image;

static rtk_map images;
static bool drew_on_surface; /* Since pixels were last sent to the screen. */

/* SDL2's surface has a pointer to its format where SDL3's has a number. */
static pixels pixels_of(const void *surface) {
    pixels found;
    memcpy(&found, (const char *)surface + (is_sdl3 ? 8 : 16), sizeof found);
    return found;
}

static uint64_t digest(pixels of) {
    return of.bytes && of.pitch > 0 && of.height > 0
               ? hash_bytes(of.bytes, (size_t)of.pitch * (size_t)of.height)
               : 0;
}

static bool is_followed(const void *handle) {
    return (settings.study || settings.picture) && is_game_thread && handle;
}

/* A handle is known with its allocation, as another image may later have the same address. */
static image *image_of(const void *handle) {
    char *start;
    const block *in = heap_find(handle, &start);
    image *known = recall(&images, (uintptr_t)handle);
    if (!known)
        remember(&images, (uintptr_t)handle, known = NEW(image));
    if (in && in->serial != known->serial) {
        free(known->text);
        *known = (image){.serial = in->serial};
    }
    return known;
}

void sdl_describe_image(const void *handle, drawing *call) {
    const image *known = image_of(handle);
    call->image = known->digest;
    call->text = known->text;
    call->shape = known->text ? "text" : NULL;
    for (int i = 0; known->text && i < 3; i++)
        call->colour[i] = (uint8_t)(call->colour[i] * (known->ink >> 8 * i & 255) / 255);
}

uint64_t sdl_identify(const void *surface_or_texture) {
    return (uintptr_t)surface_or_texture ^ image_of(surface_or_texture)->serial << 40;
}

/* With no blending, what is opaque looks as it does with the usual kind. */
unsigned sdl_blend_of(uint32_t mode, uint8_t alpha) {
    enum { NONE, BLEND, ADD };
    if (mode == BLEND || (mode == NONE && alpha == 255))
        return BLEND_USUALLY;
    return mode == ADD ? BLEND_BY_ADDING : BLEND_OTHERWISE + mode;
}

static void *create_texture(void *renderer, void *surface) {
    WITH_REAL(create_texture);
    void *texture = real(renderer, surface);
    if (is_followed(texture)) {
        INSIDE_ADAPTER;
        const char *text = image_of(surface)->text;
        /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): each image has its own text */
        image_of(texture)->text = text ? MUST(rtk_copy(text)) : NULL;
        image_of(texture)->ink = image_of(surface)->ink;
        image_of(texture)->digest = digest(pixels_of(surface));
    }
    return texture;
}

/* Pixels that the game sets by itself count as a whole, unless calls have shown what it drew. */
static uint64_t digest_unless_drawn(pixels shown) {
    bool drawn = drew_on_surface;
    drew_on_surface = false;
    return drawn ? 0 : digest(shown);
}

static int height_of(void *texture, const sdl_rect *part) {
    return part ? part->h : (int)sdl_size_of_texture(texture).height;
}

static int update_texture(void *texture, const sdl_rect *part, const char *bytes, int pitch) {
    if (is_followed(texture) && (is_recording || !now)) {
        INSIDE_ADAPTER;
        image_of(texture)->digest = digest_unless_drawn(
            (pixels){0, height_of(texture, part) - (part && part->x), pitch, bytes});
    }
    return sdl_succeed();
}

static int lock_texture(void *texture, const sdl_rect *part, char **bytes, int *pitch) {
    WITH_REAL(lock_texture);
    int result = real(texture, part, bytes, pitch);
    if (is_followed(texture) && (is_sdl3 ? (uint8_t)result : !result)) {
        INSIDE_ADAPTER;
        image_of(texture)->locked =
            (pixels){0, height_of(texture, part) - (part && part->x), *pitch, *bytes};
    }
    return result;
}

static void unlock_texture(void *texture) {
    if (is_followed(texture) && is_recording) {
        INSIDE_ADAPTER;
        image_of(texture)->digest = digest_unless_drawn(image_of(texture)->locked);
    }
    WITH_REAL(unlock_texture);
    real(texture);
}

static void record(drawing call, void *target, const sdl_rect *at) {
    pixels onto = pixels_of(target);
    call.box = at ? (box){at->x, at->y, at->w, at->h} : (box){0, 0, onto.width, onto.height};
    call.surface = sdl_identify(target);
    drew_on_surface |= at != NULL;
    picture_add(&call, onto.width, onto.height);
}

static void record_blit(void *from, const sdl_rect *part, void *target, const sdl_rect *at,
                        bool scales) {
    if (!is_recording || !is_followed(from) || !target)
        return;
    INSIDE_ADAPTER;
    pixels shown = pixels_of(from);
    sdl_rect whole = {0, 0, shown.width, shown.height}, place = at ? *at : (sdl_rect){0};
    part = part ? part : &whole;
    if (!scales)
        place.w = part->w, place.h = part->h;
    drawing call = {.colour = {255, 255, 255}, .more = {part->x, part->y}};
    if (!image_of(from)->digest)
        image_of(from)->digest = digest(shown);
    sdl_describe_image(from, &call);
    ENGINE(int, "SDL_GetSurfaceAlphaMod", void *, uint8_t *)(from, &call.colour[3]);
    uint32_t mode = 0;
    ENGINE(int, "SDL_GetSurfaceBlendMode", void *, uint32_t *)(from, &mode);
    call.blend = sdl_blend_of(mode, call.colour[3]);
    record(call, target, at || !scales ? &place : NULL);
}

static int blit(void *from, const sdl_rect *part, void *target, sdl_rect *at) {
    record_blit(from, part, target, at, false);
    WITH_REAL(blit);
    return real(from, part, target, at);
}

static int blit_scaled(void *from, const sdl_rect *part, void *target, sdl_rect *at, int mode) {
    record_blit(from, part, target, at, true);
    WITH_REAL(blit_scaled);
    return real(from, part, target, at, mode);
}

static int fill(void *target, const sdl_rect *at, uint32_t colour) {
    if (is_recording && is_followed(target)) {
        INSIDE_ADAPTER;
        record((drawing){at ? "rectangle" : "clear",
                         .colour = {colour >> 16, colour >> 8, colour, colour >> 24}},
               target, at);
    }
    WITH_REAL(fill);
    return real(target, at, colour);
}

/* With no graphics card, a window's pixels are always XRGB8888. */
window_pixels sdl_screen_of(void *window) {
    void *surface = window ? ENGINE(void *, "SDL_GetWindowSurface", void *)(window) : NULL;
    pixels all = surface ? pixels_of(surface) : (pixels){0};
    return (window_pixels){(const uint8_t *)all.bytes,
                           all.width,
                           all.height,
                           all.pitch,
                           .is_bgr = true,
                           .drawn_width = all.width,
                           .drawn_height = all.height};
}

static window_pixels read_surface(void) {
    return sdl_screen_of(sdl_window);
}

static int show_surface(void *window) {
    void *surface = is_recording ? ENGINE(void *, "SDL_GetWindowSurface", void *)(window) : NULL;
    if (surface) {
        INSIDE_ADAPTER;
        record((drawing){.image = digest_unless_drawn(pixels_of(surface))}, surface, NULL);
    }
    pixels_present(read_surface);
    picture_present();
    return sdl_succeed();
}

/* In SDL3 the text comes with a length, which may be 0 for all of it. */
static void *note_text(void *surface, const char *text, size_t length, size_t ink) {
    if (is_followed(surface)) {
        INSIDE_ADAPTER;
        /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): each image has its own text */
        free(image_of(surface)->text);
        image_of(surface)->text = MUST(strndup(text, is_sdl3 && length ? length : SIZE_MAX));
        image_of(surface)->ink = (uint32_t)ink;
    }
    return surface;
}

#define TEXT_STYLES(apply)                                                                         \
    apply(Text_Solid) apply(Text_Shaded) apply(Text_Blended) apply(Text_Blended_Wrapped)           \
        apply(UTF8_Solid) apply(UTF8_Shaded) apply(UTF8_Blended) apply(UTF8_Blended_Wrapped)
#define DEFINE_TEXT_HOOK(style)                                                                    \
    static void *render_##style(void *font, const char *text, size_t a, size_t b, size_t c) {      \
        WITH_REAL(render_##style);                                                                 \
        return note_text(real(font, text, a, b, c), text, a, is_sdl3 ? b : a);                     \
    }
#define LIST_TEXT_HOOK(style) {"TTF_Render" #style, render_##style},
TEXT_STYLES(DEFINE_TEXT_HOOK)

void sdl_images_open(void) {
    const hook hooks[] = {{"SDL_CreateTextureFromSurface", create_texture},
                          {"SDL_LockTexture", lock_texture},
                          {"SDL_UnlockTexture", unlock_texture},
                          {is_sdl3 ? "SDL_BlitSurface" : "SDL_UpperBlit", blit},
                          {is_sdl3 ? "SDL_BlitSurfaceScaled" : "SDL_UpperBlitScaled", blit_scaled},
                          {is_sdl3 ? "SDL_FillSurfaceRect" : "SDL_FillRect", fill},
                          {"SDL_UpdateWindowSurface", show_surface},
                          {"SDL_UpdateWindowSurfaceRects", show_surface},
                          TEXT_STYLES(LIST_TEXT_HOOK)};
    const hook calls[] = {{"SDL_UpdateTexture", update_texture}};
    HOOK_ALL(hooks);
    HOOK_DRAWING(calls);
}

/* An engine's handles, events and caches hold nothing of the game's. Its sprites do. */
#include "adapters/engines/native/fields/fields.h"
#include "sim/base/names.h"

static bool is_handle(const char *name, bool in_sfml) {
    static const char *const plain[] = {"Rect", "Point", "Color"};
    static const char *const of_sfml[] = {
        "Event",        "Font",          "Texture",     "Image",     "Shader", "Window",
        "RenderWindow", "RenderTexture", "SoundBuffer", "Transform", NULL};
    for (size_t i = 0; i < RTK_COUNT(plain); i++) {
        if (strstr(name, plain[i]))
            return false;
    }
    return rtk_starts_with(name, "SDL_") || rtk_starts_with(name, "Mix_") ||
           rtk_starts_with(name, "_IO_") || rtk_starts_with(name, "__pthread") ||
           strcmp(name, "__jmp_buf_tag") == 0 || (in_sfml && rtk_name_index(name, of_sfml) >= 0);
}

/* Compilers leave the description of these to SFML's own build. The layouts are those of SFML 2. */
static void describe_transformable(type *made) {
    static const struct {
        const char *name;
        size_t size, offset;
    } classes[] = {{"Transformable", 176, 8}, {"Sprite", 288, 16},      {"Text", 368, 16},
                   {"Shape", 336, 16},        {"CircleShape", 352, 16}, {"RectangleShape", 344, 16},
                   {"ConvexShape", 360, 16}};
    static const char *const members[] = {".m_origin.x",   ".m_origin.y", ".m_position.x",
                                          ".m_position.y", ".m_rotation", ".m_scale.x",
                                          ".m_scale.y"};
    for (size_t i = 0; i < RTK_COUNT(classes); i++) {
        if (strcmp(made->name, classes[i].name) != 0)
            continue;
        made->size = classes[i].size;
        made->alignment = sizeof(void *);
        made->is_polymorphic = true;
        for (size_t n = 0; n < RTK_COUNT(members); n++)
            made->weight +=
                PUSH(&made->leaves, (leaf){members[n], classes[i].offset + n * sizeof(float), REAL,
                                           .size = sizeof(float)});
    }
}

void describe_engine_type(type *made, const char *scope) {
    bool in_sfml = strcmp(scope, "sf::") == 0;
    if (is_handle(made->name, in_sfml))
        made->leaves.count = made->links.count = made->weight = 0;
    else if (in_sfml && !made->size)
        describe_transformable(made);
}

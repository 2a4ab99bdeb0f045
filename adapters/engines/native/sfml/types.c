/* SFML's handles, events and caches hold nothing of the game's. Its sprites do. */
#include "adapters/engines/native/sfml/sfml.h"
#include "adapters/runtimes/native/fields/fields.h"
#include "sim/base/names.h"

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

void sfml_describe_type(type *made, const char *scope) {
    static const char *const handles[] = {
        "Event",        "Font",          "Texture",     "Image",     "Shader", "Window",
        "RenderWindow", "RenderTexture", "SoundBuffer", "Transform", NULL};
    if (strcmp(scope, "sf::") != 0)
        return;
    if (rtk_name_index(made->name, handles) >= 0)
        type_make_opaque(made);
    else if (!made->size)
        describe_transformable(made);
}

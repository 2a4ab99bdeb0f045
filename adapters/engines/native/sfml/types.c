/* SFML's handles, events and caches hold nothing of the game's. Its sprites do. */
#include "adapters/engines/native/sfml/sfml.h"
#include "adapters/runtimes/native/fields/fields.h"
#include "sim/base/names.h"

/* Compilers leave the description of these to SFML's own build. */
static void describe_transformable(type *made) {
    static const struct {
        const char *name;
        size_t offset, sizes[SFML_3_1 + 1];
    } classes[] = {
        {"Transformable", 8, {176, 176, 168, 168}}, {"Sprite", 16, {288, 288, 280, 280}},
        {"Text", 16, {368, 368, 360, 440}},         {"Shape", 16, {336, 336, 328, 328}},
        {"CircleShape", 16, {352, 352, 344, 344}},  {"RectangleShape", 16, {344, 344, 336, 336}},
        {"ConvexShape", 16, {360, 360, 352, 352}}};
    const char *turn = sfml_version >= SFML_3_0 ? ".m_rotation.m_radians" : ".m_rotation";
    const char *const members[] = {".m_origin.x", ".m_origin.y", ".m_position.x", ".m_position.y",
                                   turn,          ".m_scale.x",  ".m_scale.y"};
    for (size_t i = 0; i < RTK_COUNT(classes); i++) {
        if (strcmp(made->name, classes[i].name) != 0)
            continue;
        made->size = classes[i].sizes[sfml_version];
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

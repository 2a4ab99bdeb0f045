/* Windows and macOS find a file whatever the case of its name, so projects that were made there
 * come to count on it. On Linux, Godot would play on without that script or scene. */
#include "adapters/engines/godot/launch/launch.h"

#include <ctype.h>

static uint64_t key_of(const char *file) {
    char *lower = text_of("%s", file);
    for (char *letter = lower; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    uint64_t key = hash_text(lower);
    free(lower);
    return key;
}

static void link_spelling(const char *played, const rtk_map *files, const char *spelling) {
    const char *file = recall(files, key_of(spelling));
    if (file && strcmp(file, spelling) != 0)
        link_file(text_of("%s/%s", played, spelling), text_of("%s/%s", played, file));
}

void link_other_spellings(const project *game, const char *played) {
    static const char scheme[] = "res://";
    rtk_strings all = list_project(played);
    rtk_map files = {0};
    for (size_t i = 0; i < all.count; i++)
        remember(&files, key_of(all.items[i]), all.items[i]);
    for (size_t i = 0; i < game->files.count; i++) {
        if (!is_source(game->files.items[i]))
            continue;
        const char *path = read_text(text_of("%s/%s", game->folder, game->files.items[i]));
        while ((path = strstr(path, scheme))) {
            path += strlen(scheme);
            const char *spelling = text_of("%.*s", (int)strcspn(path, "\"'\\\n"), path);
            link_spelling(played, &files, spelling);
            link_spelling(played, &files, text_of("%s.import", spelling));
        }
    }
    rtk_map_free(&files);
}

#include "replay/clip/textures.h"

#include "replay/os/os.h"
#include "replay/os/parse_json.h"
#include "sim/base/hash.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { FOLDERS_UP = 8, FOLDERS_DOWN = 12, MOST_ENTRIES = 200000, LARGEST_META = 1 << 20 };

typedef struct meta_search {
    rtk_textures *textures;
    rtk_map wanted; /* From a UUID's hash to its texture. */
    int entries;
} meta_search;

const char *rtk_texture_uuid(const char *name) {
    static const char prefix[] = "@uuid:";
    if (rtk_starts_with(name, prefix))
        return name + strlen(prefix);
    return strlen(name) == 36 && strspn(name, "0123456789abcdefABCDEF-") == 36 ? name : NULL;
}

size_t rtk_textures_index(const rtk_textures *textures, const char *name) {
    return rtk_map_get(&textures->by_name, rtk_hash_string(name));
}

/* A path counts from the clip's folder, or from a project's root somewhere above it. */
static bool find_by_path(rtk_texture *texture, const rtk_strings *folders) {
    for (size_t i = 0; i < folders->count && !texture->path; i++) {
        char *path = rtk_path_join(folders->items[i], texture->name);
        if (!path)
            return false;
        if (rtk_file_exists(path) && !rtk_is_folder(path))
            texture->path = path;
        else
            free(path);
    }
    return true;
}

/* "hero.png.meta" gives the UUID of "hero.png". One that cannot be read gives none. */
static bool read_meta(meta_search *search, char *path) {
    rtk_text text = {0};
    rtk_error ignored;
    rtk_parsed meta = {0};
    errno = 0;
    bool ok = rtk_read_text_file(path, LARGEST_META, &text, &ignored)
                  ? rtk_parse_json(&meta, rtk_text_string(&text), text.count, 0)
                  : errno != ENOMEM;
    const char *uuid = json_string_value(json_object_get(meta.root, "uuid"));
    size_t index = uuid ? rtk_map_get(&search->wanted, rtk_hash_string(uuid)) : RTK_NOT_FOUND;
    path[strlen(path) - strlen(".meta")] = '\0';
    if (index != RTK_NOT_FOUND && rtk_file_exists(path)) {
        rtk_map_remove(&search->wanted, rtk_hash_string(uuid));
        search->textures->list.items[index].path = rtk_copy(path);
        ok = search->textures->list.items[index].path != NULL;
    }
    rtk_parsed_free(&meta);
    rtk_text_free(&text);
    return ok;
}

static bool search_folder(meta_search *search, const char *folder, int depth) {
    rtk_strings names = {0};
    rtk_error ignored;
    errno = 0;
    bool ok = rtk_list_folder(folder, &names, &ignored) || errno != ENOMEM;
    for (size_t i = 0;
         ok && i < names.count && search->wanted.count && search->entries++ < MOST_ENTRIES; i++) {
        char *path = rtk_path_join(folder, names.items[i]);
        if (!path)
            ok = false;
        else if (rtk_ends_with(path, ".meta"))
            ok = read_meta(search, path);
        else if (depth < FOLDERS_DOWN && rtk_is_folder(path))
            ok = search_folder(search, path, depth + 1);
        free(path);
    }
    rtk_strings_free(&names);
    return ok;
}

static const char *assets_folder(const rtk_strings *folders) {
    for (size_t i = 0; i < folders->count; i++) {
        if (rtk_same_word(rtk_path_name(folders->items[i]), "assets"))
            return folders->items[i];
    }
    return folders->items[0];
}

static bool list_folders_above(const char *clip, rtk_strings *folders) {
    errno = 0;
    char *path = rtk_path_resolve(clip);
    bool ok =
        (path || errno != ENOMEM) && rtk_strings_take(folders, rtk_path_folder(path ? path : clip));
    while (ok && folders->count < FOLDERS_UP)
        ok = rtk_strings_take(folders, rtk_path_folder(folders->items[folders->count - 1]));
    free(path);
    return ok;
}

static bool add_texture(meta_search *search, const char *name, const rtk_strings *folders) {
    rtk_textures *textures = search->textures;
    size_t index = textures->list.count;
    const char *uuid = rtk_texture_uuid(name);
    return RTK_PUSH(&textures->list, (rtk_texture){name, NULL}) &&
           rtk_map_put(&textures->by_name, rtk_hash_string(name), index) &&
           (uuid ? rtk_map_put(&search->wanted, rtk_hash_string(uuid), index)
                 : find_by_path(&textures->list.items[index], folders));
}

bool rtk_textures_find(rtk_textures *textures, const rtk_clip *clip, rtk_error *err) {
    *textures = (rtk_textures){0};
    meta_search search = {.textures = textures};
    rtk_strings folders = {0};
    bool ok = list_folders_above(clip->name, &folders);
    for (size_t i = 0; ok && i < clip->cel_count; i++) {
        if (rtk_textures_index(textures, clip->cels[i].texture) == RTK_NOT_FOUND)
            ok = add_texture(&search, clip->cels[i].texture, &folders);
    }
    ok = ok && (!search.wanted.count || search_folder(&search, assets_folder(&folders), 0));
    rtk_map_free(&search.wanted);
    rtk_strings_free(&folders);
    return ok || rtk_fail_memory(err);
}

void rtk_textures_free(rtk_textures *textures) {
    for (size_t i = 0; i < textures->list.count; i++)
        free(textures->list.items[i].path);
    free(textures->list.items);
    rtk_map_free(&textures->by_name);
    *textures = (rtk_textures){0};
}

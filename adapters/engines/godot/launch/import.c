/* Godot must import a project before it can play it, which takes seconds. That is done in a copy,
 * and what it adds is kept in $RETICK_CACHE, under a digest of all that it depends on. */
#include "adapters/engines/godot/launch/launch.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { MOST_KEPT = 20, SECONDS_IN_USE = 24 * 60 * 60 };

static const char *const assets[] = {
    ".png",  ".jpg",  ".jpeg", ".webp", ".svg", ".bmp",    ".tga", ".hdr",         ".exr",
    ".wav",  ".ogg",  ".mp3",  ".ttf",  ".otf", ".ttc",    ".fnt", ".woff",        ".woff2",
    ".gltf", ".glb",  ".bin",  ".fbx",  ".dae", ".obj",    ".mtl", ".gdextension", ".blend",
    ".escn", ".glsl", ".res",  ".scn",  ".uid", ".import", NULL};

/* Of a script or a scene, only the lines that name it count, so that an edit needs no import. */
static bool add_names(rtk_text *inputs, const char *text) {
    bool has_names = strstr(text, "uid://");
    for (const char *line = text; *line; line += strspn(line, "\r\n")) {
        const char *start = line;
        size_t length = strcspn(line, "\r\n");
        bool names_class = memmem(start, length, "class_name", strlen("class_name"));
        if (names_class || rtk_starts_with(start, "extends") || rtk_starts_with(start, "[gd_"))
            rtk_text_add(inputs, start, length);
        has_names |= names_class;
        line += length;
    }
    return has_names;
}

/* Returns whether there is anything to import. */
static bool list_inputs(const project *game, rtk_text *inputs) {
    bool has_work = false;
    for (size_t i = 0; i < game->files.count; i++) {
        const char *file = game->files.items[i], *path = text_of("%s/%s", game->folder, file);
        bool is_text = is_source(file);
        if (!is_text && !has_suffix(file, assets) && !exists(text_of("%s.import", path)))
            continue;
        rtk_text content = read_bytes(path);
        rtk_text_printf(inputs, "\n%s\n", file);
        has_work |= !is_text || add_names(inputs, rtk_text_string(&content));
        if (!is_text || strcmp(file, "project.godot") == 0)
            rtk_text_printf(inputs, "%" PRIx64, hash_bytes(content.items, content.count));
        rtk_text_free(&content);
    }
    return has_work;
}

static void copy_files(const char *from, const char *to, const rtk_strings *files) {
    for (size_t i = 0; i < files->count; i++) {
        const char *path = text_of("%s/%s", from, files->items[i]);
        rtk_text content = read_bytes(path);
        if (is_plain_file(path))
            write_bytes(text_of("%s/%s", to, files->items[i]), rtk_text_string(&content),
                        content.count);
        rtk_text_free(&content);
    }
}

/* Godot's exit status does not tell. It lists the classes first, and the assets' ids last. */
static bool is_imported(const char *copy) {
    rtk_strings files = list_project(copy);
    bool has_assets = false;
    for (size_t i = 0; i < files.count; i++)
        has_assets |= rtk_ends_with(files.items[i], ".import");
    return exists(text_of("%s/.godot/uid_cache.bin", copy)) ||
           (!has_assets && exists(text_of("%s/.godot/global_script_class_cache.cfg", copy)));
}

static void import_into(const char *copy, const project *game, engine godot) {
    copy_files(game->folder, copy, &game->files);
    /* Godot keeps those of the user's own imports that are up to date. */
    const char *imported = text_of("%s/.godot/imported", game->folder);
    if (exists(imported)) {
        rtk_strings files = list_project(imported);
        copy_files(imported, text_of("%s/.godot/imported", copy), &files);
    }
    /* With an empty home it does not know where Blender is, and would then import nothing. */
    const char *settings_file = text_of("%s/project.godot", copy);
    write_text(settings_file, text_of("%s\n[filesystem]\nimport/blender/enabled=false\n",
                                      read_text(settings_file)));
    /* 4.2 knows no --import, and imports as its editor starts. */
    const char *const *words =
        godot.minor > 2
            ? (const char *[]){godot.path, "--headless", "--path", copy, "--import", NULL}
            : (const char *[]){godot.path, "--headless",   "--path", copy,
                               "--editor", "--quit-after", "300",    NULL};
    const char *output = output_of(words);
    if (!is_imported(copy)) {
        remove_tree(copy);
        give_up("%sGodot could not import the project; open it in the editor to see why", output);
    }
    remove_tree(text_of("%s/.godot/editor", copy));
    for (size_t i = 0; i < game->files.count; i++) {
        if (!rtk_ends_with(game->files.items[i], ".import"))
            unlink(text_of("%s/%s", copy, game->files.items[i]));
    }
}

static time_t last_use(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status.st_mtime : 0;
}

static int newest_first(const void *a, const void *b) {
    time_t first = last_use(*(char *const *)a), second = last_use(*(char *const *)b);
    return RTK_ORDER(second, first);
}

static void forget_old_imports(const char *cache) {
    glob_t kept = {0};
    if (chdir(cache) != 0 || glob("godot-*", 0, NULL, &kept) != 0)
        return;
    rtk_sort(kept.gl_pathv, kept.gl_pathc, sizeof *kept.gl_pathv, newest_first);
    for (size_t i = MOST_KEPT; i < kept.gl_pathc; i++) {
        if (time(NULL) - last_use(kept.gl_pathv[i]) > SECONDS_IN_USE)
            remove_tree(kept.gl_pathv[i]);
    }
    globfree(&kept);
}

const char *import_project(const project *game, engine godot) {
    rtk_text inputs = {0};
    rtk_text_put(&inputs, godot.version);
    if (!list_inputs(game, &inputs))
        return NULL;
    const char *cache = from_retick("RETICK_CACHE");
    const char *kept = text_of("%s/godot-%016" PRIx64, cache, hash_text(rtk_text_string(&inputs)));
    if (utimensat(AT_FDCWD, kept, NULL, 0) == 0 || exists(kept))
        return kept;
    char *copy = text_of("%s-XXXXXX", kept);
    if (!mkdtemp(copy))
        give_up("cannot write to %s: %s", cache, strerror(errno));
    dprintf(STDOUT_FILENO, "Godot is importing a copy of the project; later commands reuse that\n");
    import_into(copy, game, godot);
    if (rename(copy, kept) != 0) /* Another command has been quicker. */
        remove_tree(copy);
    forget_old_imports(cache);
    return kept;
}

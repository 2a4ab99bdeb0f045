/* Whether a project is one that can be played. */
#include "adapters/engines/godot/launch/launch.h"

enum { FORMAT_OF_GODOT_4 = 5 };

/* As the editor's template is: its only statements are `using` lines. */
bool is_empty_c_sharp(const char *path) {
    char *rest = text_of("%s", read_text(path));
    for (char *line; (line = strsep(&rest, "\n"));) {
        line += strspn(line, " \t");
        if (strchr(line, ';') && !rtk_starts_with(line, "using ") && !rtk_starts_with(line, "//"))
            return false;
    }
    return true;
}

bool is_source(const char *file) {
    static const char *const suffixes[] = {".gd", ".tscn", ".tres", "project.godot", NULL};
    return has_suffix(file, suffixes);
}

bool is_named_in_sources(const project *game, const char *name) {
    for (size_t i = 0; i < game->files.count; i++) {
        const char *file = game->files.items[i];
        if (is_source(file) && !rtk_starts_with(file, "addons/") &&
            strstr(read_text(text_of("%s/%s", game->folder, file)), name))
            return true;
    }
    return false;
}

/* Beside GDScript, a file of C# that is empty, or that nothing names, is a leftover. */
static const char *find_c_sharp(const project *game) {
    bool has_gdscript = false;
    for (size_t i = 0; i < game->files.count; i++)
        has_gdscript |= rtk_ends_with(game->files.items[i], ".gd") &&
                        !rtk_starts_with(game->files.items[i], "addons/");
    for (size_t i = 0; i < game->files.count; i++) {
        const char *file = game->files.items[i];
        if (rtk_ends_with(file, ".cs") &&
            (!has_gdscript || (!is_empty_c_sharp(text_of("%s/%s", game->folder, file)) &&
                               is_named_in_sources(game, basename(file)))))
            return file;
    }
    return NULL;
}

/* Its value with no quotes, from the last line that sets it; or "". */
static const char *setting_in(const char *settings_file, const char *key) {
    const char *value = "";
    char *rest = text_of("%s", settings_file);
    for (char *line; (line = strsep(&rest, "\r\n"));) {
        line += strspn(line, " \t");
        if (!rtk_starts_with(line, key))
            continue;
        line += past_spaces(line, strlen(key));
        if (*line != '=')
            continue;
        line += strspn(line, "= \t");
        line += *line == '"';
        value = strsep(&line, "\"");
    }
    return value;
}

void refuse_other_kinds(const project *game, const char *settings_file) {
    long format = strtol(setting_in(settings_file, "config_version"), NULL, 10);
    if (format > 0 && format < FORMAT_OF_GODOT_4)
        give_up("this is a Godot 3 project, and retick plays those of Godot 4; convert a copy, "
                "with 'godot --convert-3to4'");
    const char *code = find_c_sharp(game);
    if (code)
        give_up("this Godot project has C# code, such as %s, and retick reads only GDScript; have "
                "the game speak retick's protocol (docs/reference/protocol.md)",
                code);
    if (!*setting_in(settings_file, "run/main_scene"))
        give_up("this Godot project has no main scene; choose one in the project's settings");
    const char *main_loop = setting_in(settings_file, "run/main_loop_type");
    if (*main_loop && strcmp(main_loop, "SceneTree") != 0)
        give_up("this Godot project has a main loop of its own, where retick needs to put one; "
                "move that code to an autoload");
}

/* Lays out the project as it will be played. */
#include "adapters/engines/godot/launch/launch.h"
#include "adapters/engines/godot/library/frame_mark.h"

#define CLASS_CACHE ".godot/global_script_class_cache.cfg"

/* They follow the project's own, and so replace them. Frames get just the time that they are given,
 * and no more threads than need be. */
static const char settings_text[] = "\n[application]\n"
                                    "run/main_loop_type=\"" ADAPTER "\"\n"
                                    "run/frame_delay_msec=%d\n"
                                    "run/delta_smoothing=false\n"
                                    "run/disable_stderr=false\n"
                                    "run/flush_stdout_on_print=true\n"
                                    "config/use_hidden_project_data_directory=true\n"
                                    "[physics]\n"
                                    "common/physics_jitter_fix=0.0\n"
                                    "2d/run_on_separate_thread=false\n"
                                    "3d/run_on_separate_thread=false\n"
                                    "[rendering]\n"
                                    "driver/threads/thread_model=1\n"
                                    "shader_compiler/shader_cache/enabled=false\n"
                                    "[threading]\n"
                                    "worker_pool/max_threads=1\n"
                                    "[display]\n"
                                    "window/size/mode=0\n"
                                    "window/size/resizable=false\n"
                                    "[debug]\n"
                                    "gdscript/warnings/enable=false\n"
                                    "file_logging/enable_file_logging=false\n"
                                    "file_logging/enable_file_logging.pc=false\n";

static const char own_class[] =
    "{\"base\": &\"SceneTree\", \"class\": &\"" ADAPTER "\", \"icon\": \"\", \"is_abstract\": "
    "false, \"is_tool\": false, \"language\": &\"GDScript\", \"path\": "
    "\"res://.retick/main_loop.gd\"}";

/* A scene does not load without its sounds and images, which a clone may lack. */
static void stand_in_for_asset(const project *game, const char *path, const char *file,
                               rtk_text *facts) {
    static const char *const sounds[] = {".wav.import", ".ogg.import", ".mp3.import", NULL};
    const char *text = read_text(path), *uid = strstr(text, "\nuid=");
    bool is_sound = has_suffix(file, sounds);
    if (!is_sound && !strstr(text, "importer=\"texture\""))
        return;
    if (!strstr(text, "\nvalid=false") &&
        is_plain_file(text_of("%.*s", (int)(strrchr(path, '.') - path), path)))
        return;
    write_text(path,
               text_of("[remap]\nimporter=\"%s\"\ntype=\"%s\"%.*s\npath=\"res://.retick/%s\"\n",
                       is_sound ? "wav" : "texture",
                       is_sound ? "AudioStreamWAV" : "PlaceholderTexture2D",
                       uid ? (int)strcspn(uid + 1, "\n") + 1 : 0, uid ? uid : "",
                       is_sound ? "silence.tres" : "blank.tres"));
    const char *asset = text_of("%.*s", (int)(strrchr(file, '.') - file), file);
    if (is_named_in_sources(game, basename(asset)))
        rtk_text_printf(facts, "lost\t%s\t\n", asset);
}

static void link_import(const char *imported, const char *played) {
    static const char *const caches[] = {"imported", "uid_cache.bin", "extension_list.cfg"};
    rtk_strings files = list_project(imported);
    for (size_t i = 0; i < files.count; i++)
        link_file(text_of("%s/%s", played, files.items[i]),
                  text_of("%s/%s", imported, files.items[i]));
    for (size_t i = 0; i < RTK_COUNT(caches); i++)
        link_file(text_of("%s/.godot/%s", played, caches[i]),
                  text_of("%s/.godot/%s", imported, caches[i]));
}

static void add_adapter(const char *adapter, const char *imported, const char *played) {
    const char *scripts = text_of("%s/scripts", adapter);
    rtk_strings files = list_project(scripts);
    for (size_t i = 0; i < files.count; i++)
        link_file(text_of("%s/.retick/%s", played, files.items[i]),
                  text_of("%s/%s", scripts, files.items[i]));
    link_file(text_of("%s/.retick/library.so", played), text_of("%s/library.so", adapter));
    const char *others =
        imported ? strchr(read_text(text_of("%s/" CLASS_CACHE, imported)), '{') : 0;
    const char *end = others ? strrchr(others, '}') + 1 : NULL;
    write_text(text_of("%s/" CLASS_CACHE, played),
               text_of("list=[%s%s%.*s]\n", own_class, others ? ", " : "", (int)(end - others),
                       others ? others : ""));
}

/* Godot reads the second file, if there is one, after the first. */
static void add_settings(const char *played) {
    static const char *const files[] = {"project.godot", "override.cfg"};
    for (size_t i = 0; i < RTK_COUNT(files); i++) {
        const char *path = text_of("%s/%s", played, files[i]);
        if (exists(path))
            write_text(path,
                       text_of("%s%s", read_text(path), text_of(settings_text, FRAME_MARK_MS)));
    }
}

void prepare(const char *adapter, const char *folder) {
    const char *into = from_retick("RETICK_PREPARED"), *played = text_of("%s/game", into);
    const char *settings_file = read_text(text_of("%s/project.godot", folder));
    project game = {folder, list_project(folder)};
    refuse_other_kinds(&game, settings_file);
    engine godot = find_engine();
    const char *imported = import_project(&game, godot);
    if (imported)
        link_import(imported, played);

    findings found = {0};
    for (size_t i = 0; i < game.files.count; i++) {
        const char *file = game.files.items[i], *text = rewrite_file(folder, file, &found);
        if (text)
            write_text(text_of("%s/%s", played, file), text);
        else
            link_file(text_of("%s/%s", played, file), text_of("%s/%s", folder, file));
    }
    rtk_strings all = list_project(played);
    for (size_t i = 0; i < all.count; i++) {
        const char *path = text_of("%s/%s", played, all.items[i]);
        if (rtk_ends_with(path, ".import"))
            stand_in_for_asset(&game, path, all.items[i], &found.facts);
        if (rtk_ends_with(path, ".cs") && is_empty_c_sharp(path))
            write_text(text_of("%s.remap", path), "[remap]\npath=\"res://.retick/nothing.gd\"\n");
    }
    link_other_spellings(&game, played);
    add_adapter(adapter, imported, played);
    add_settings(played);
    MUST(!found.facts.failed && !found.probes.lines.failed);
    write_text(text_of("%s/.retick/facts", played), rtk_text_string(&found.facts));
    write_text(text_of("%s/probes", into), rtk_text_string(&found.probes.lines));
    write_text(text_of("%s/godot", into), godot.path);
}

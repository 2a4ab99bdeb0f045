#include "cli/watched_sources.h"

#include "replay/game/game.h"
#include "replay/game/stepper.h"
#include "replay/os/os.h"
#include "replay/text/source_roles.h"
#include "sim/base/hash.h"
#include "sim/base/names.h"

#include <stdlib.h>

enum { MOST_FOLDERS = 2000, MOST_TEXTS = 1000, LONGEST_TEXT = 1 << 18 };

static bool is_among(const rtk_strings *paths, const char *path) {
    for (size_t i = 0; i < paths->count; i++) {
        if (strcmp(paths->items[i], path) == 0)
            return true;
    }
    return false;
}

/* What a check itself writes must not set off the next. */
static bool is_output(const watched_sources *sources, const char *path) {
    bool is_written = sources->page && rtk_same_file(path, sources->page);
    for (const char *const *word = sources->options->writable.words; !is_written && *word; word++) {
        char *place = rtk_path_resolve(*word);
        is_written = place && rtk_is_within(path, place);
        free(place);
    }
    return is_written;
}

static bool is_source(const watched_sources *sources, const char *path) {
    return is_among(&sources->files, path) ||
           (!sources->is_built && rtk_path_name(path)[0] != '.' && !is_output(sources, path) &&
            (rtk_is_source_file(path) || rtk_ends_with(path, ".css") ||
             rtk_ends_with(path, ".esanim")));
}

static bool holds_sources(const char *folder) {
    static const char *const foreign[] = {"node_modules", "__pycache__", "site-packages", NULL};
    const char *name = rtk_path_name(folder);
    return name[0] != '.' && rtk_name_index(name, foreign) < 0;
}

/* Returns the text that it replaces, for the caller to free; or NULL. A file whose text is not kept
 * only loses its first look. */
static char *keep_text(watched_sources *sources, const char *path) {
    rtk_text content = {0};
    rtk_error ignored;
    size_t index = rtk_map_get(&sources->text_by_path, rtk_hash_string(path));
    char *text = rtk_read_text_file(path, LONGEST_TEXT, &content, &ignored)
                     ? rtk_copy(rtk_text_string(&content))
                     : NULL;
    rtk_text_free(&content);
    if (text && index != RTK_NOT_FOUND) {
        char *old = sources->texts.items[index];
        sources->texts.items[index] = text;
        return old;
    }
    if (text && rtk_strings_take(&sources->texts, text))
        rtk_map_put(&sources->text_by_path, rtk_hash_string(path), sources->texts.count - 1);
    return NULL;
}

/* The nearest folders first, in case there are too many. Paths are resolved, so that a link leads
 * to no folder twice. */
static bool watch_tree(watched_sources *sources, const char *top, rtk_error *err) {
    rtk_strings queue = {0};
    char *resolved = rtk_path_resolve(top);
    bool ok = !resolved || rtk_strings_take(&queue, resolved) || rtk_fail_memory(err);
    for (size_t next = 0; ok && next < queue.count && sources->folders++ < MOST_FOLDERS; next++) {
        rtk_strings names = {0};
        rtk_error ignored;
        ok = rtk_watch_add(sources->watch, queue.items[next], err);
        rtk_list_folder(queue.items[next], &names, &ignored);
        for (size_t i = 0; ok && i < names.count; i++) {
            char *joined = rtk_path_join(queue.items[next], names.items[i]);
            char *path = joined ? rtk_path_resolve(joined) : NULL;
            if (path && rtk_is_folder(path) && holds_sources(joined))
                ok = rtk_strings_merge(&queue, &(rtk_strings){&path, 1, 1}) || rtk_fail_memory(err);
            else if (path && sources->texts.count < MOST_TEXTS && rtk_is_plain_file(path) &&
                     is_source(sources, path))
                free(keep_text(sources, path));
            free(joined);
            free(path);
        }
        rtk_strings_free(&names);
    }
    rtk_strings_free(&queue);
    return ok;
}

/* With `and_round_it`, so is every source in its folder and below. */
static bool watch_file(watched_sources *sources, const char *file, bool and_round_it,
                       rtk_error *err) {
    char *path = file ? rtk_path_resolve(file) : NULL;
    if (!path)
        return true;
    char *folder = rtk_is_folder(path) ? rtk_copy(path) : rtk_path_folder(path);
    bool ok = (rtk_strings_take(&sources->files, path) && folder) || rtk_fail_memory(err);
    ok = ok && (and_round_it ? watch_tree(sources, folder, err)
                             : rtk_watch_add(sources->watch, folder, err));
    free(folder);
    return ok;
}

/* A subject that cannot be opened may be mended by the next save. What is compiled is checked
 * again when it has been built. */
bool watch_sources(watched_sources *sources, const char *path, rtk_error *err) {
    const run_options *options = sources->options;
    rtk_subject subject;
    bool is_open = open_subject(&subject, path, options, err);
    const rtk_program *program = is_open && subject.game ? &subject.game->program : NULL;
    sources->is_built = rtk_ends_with(path, ".so") || (program && program->packed);
    bool ok = (is_open || rtk_file_exists(path)) && (sources->watch = rtk_watch_create(err)) &&
              watch_file(sources, path, !sources->is_built, err) &&
              (!program || watch_file(sources, program->entry, !sources->is_built, err)) &&
              watch_file(sources, options->cwd, !sources->is_built, err);
    for (const char *const *word = options->inputs.words; ok && *word; word++)
        ok = **word != '@' || watch_file(sources, *word + 1, false, err);
    if (sources->folders > MOST_FOLDERS)
        rtk_note(&console, "note: only the nearest %d folders are watched", MOST_FOLDERS);
    rtk_subject_free(&subject);
    return ok;
}

bool note_save(watched_sources *sources, const char *path) {
    rtk_error ignored;
    if (rtk_is_folder(path)) {
        if (!sources->is_built && holds_sources(path))
            watch_tree(sources, path, &ignored);
        return false;
    }
    if (!is_source(sources, path))
        return false;
    if (!is_among(&sources->saved, path))
        rtk_strings_take(&sources->saved, rtk_copy(path));
    return true;
}

static int count_lines(const char *text, size_t length) {
    int lines = 1;
    for (const char *line = text; *line && (size_t)((line = rtk_next_line(line)) - text) <= length;)
        lines += strchr("\r\n", line[-1]) != NULL;
    return lines;
}

/* From the first line that differs to the last. */
static void find_edit(rtk_edited_lines *edit, const char *old, const char *now) {
    size_t start = 0, old_end = strlen(old), end = strlen(now);
    while (old[start] && old[start] == now[start])
        start++;
    while (old_end > start && end > start && old[old_end - 1] == now[end - 1])
        old_end--, end--;
    edit->first.number = count_lines(now, start);
    edit->count = count_lines(now, end > start ? end - 1 : start) - edit->first.number + 1;
}

rtk_edited_lines take_edit(watched_sources *sources) {
    rtk_edited_lines edit = {0};
    for (size_t i = 0; i < sources->saved.count; i++) {
        const char *path = sources->saved.items[i];
        char *old = sources->is_built ? NULL : keep_text(sources, path);
        char *shown = old ? rtk_path_relative(path, ".") : NULL;
        const char *now =
            shown ? sources->texts.items[rtk_map_get(&sources->text_by_path, rtk_hash_string(path))]
                  : NULL;
        if (now && strcmp(old, now) != 0) {
            snprintf(edit.first.file, sizeof edit.first.file, "%s", shown);
            find_edit(&edit, old, now);
        }
        free(old);
        free(shown);
    }
    rtk_strings_free(&sources->saved);
    return edit;
}

void free_watched_sources(watched_sources *sources) {
    rtk_watch_destroy(sources->watch);
    rtk_strings_free(&sources->files);
    rtk_strings_free(&sources->texts);
    rtk_map_free(&sources->text_by_path);
    rtk_strings_free(&sources->saved);
}

#include "replay/mend/sources.h"

#include "replay/game/game.h"
#include "replay/game/stepper.h"
#include "replay/os/os.h"

#include <stdlib.h>

enum { LARGEST_SOURCE = 4 << 20 };

/* Cuts `top` short until it holds the folder. */
static bool widen(char *top, const char *folder) {
    char *whole = rtk_path_resolve(folder);
    while (whole && !rtk_is_within(whole, top)) {
        char *slash = strrchr(top, '/');
        slash[slash == top] = '\0';
    }
    free(whole);
    return whole;
}

char *rtk_find_top(const rtk_mend_order *order, rtk_error *err) {
    const rtk_subject *subject = order->request->subject;
    const rtk_program *program = subject->game ? &subject->game->program : NULL;
    const char *file = rtk_subject_file(subject);
    char *own = rtk_is_folder(file) ? rtk_copy(file) : rtk_path_folder(file);
    char *entry = program && program->entry ? rtk_path_folder(program->entry) : rtk_copy(".");
    char *top = own && entry ? rtk_path_resolve(own) : NULL;
    if (!top || (program && program->entry && !widen(top, entry)) ||
        (program && !widen(top, program->folder)) || (order->build && !widen(top, "."))) {
        rtk_error_set_at(err, subject->path, 0, "cannot find its folder");
        free(top);
        top = NULL;
    }
    free(own);
    free(entry);
    return top;
}

static bool is_library(const rtk_mend_result *result, const char *path) {
    static const char *const folders[] = {
        "lib",           "libs",         "libraries", "vendor", "third_party",  "thirdparty",
        "third-party",   "external",     "_deps",     "addons", "node_modules", "bower_components",
        "site-packages", "dist-packages"};
    const char *top = result->copy.top;
    const char *inside = rtk_is_within(path, top) && top[1] ? path + strlen(top) : path;
    char part[32];
    for (size_t i = 0; i < RTK_COUNT(folders); i++) {
        snprintf(part, sizeof part, "/%s/", folders[i]);
        if (strstr(inside, part))
            return true;
    }
    return rtk_ends_with(path, ".min.js") || rtk_ends_with(path, "-min.js");
}

static const char *entry_of(const rtk_mend_result *result) {
    const rtk_subject *subject = result->order.request->subject;
    return subject->game ? subject->game->program.entry : subject->path;
}

const char *rtk_file_of(rtk_mend_result *result, const char *file) {
    char *path = rtk_work_copy_outside(&result->copy, file);
    const char *kept = rtk_pool_format(&result->project.pool, "%s", path ? path : file);
    free(path);
    return kept;
}

static bool is_bundle(const rtk_text *text) {
    return strstr(rtk_text_string(text), "//# sourceMappingURL=");
}

/* Compilers count such a line, and git does not, so no patch could name it to both. */
static bool has_bare_return(const char *text) {
    while ((text = strchr(text, '\r'))) {
        if (*++text != '\n')
            return true;
    }
    return false;
}

/* Reads a file of the copy. Returns why it is no source that may be patched, or NULL. */
static const char *read_source(rtk_mend_result *result, const char *path, rtk_text *text,
                               rtk_error *unread) {
    const char *copy = rtk_pool_format(&result->project.pool, "%s%s", result->copy.root, path);
    if (!rtk_read_file(copy, LARGEST_SOURCE, text, unread))
        return "its file cannot be read, or is over 4 MB";
    if (memchr(rtk_text_string(text), 0, text->count))
        return "its file is in UTF-16, or is not text; save it as UTF-8";
    if (has_bare_return(rtk_text_string(text)))
        return "its file has lines that end in CR alone; save it with LF or CRLF";
    return result->order.build && is_bundle(text) ? "its file is made by the build" : NULL;
}

static bool has_source_suffix(const rtk_mend_result *result, const char *path) {
    return rtk_has_suffix_among(path, rtk_idiom_text(&result->project.idioms, "suffixes"));
}

/* A file that cannot be read as source is passed over. */
static bool load(rtk_mend_result *result, const char *path, rtk_error *err) {
    rtk_project *project = &result->project;
    if (!has_source_suffix(result, path) || is_library(result, path) ||
        rtk_project_script(project, path))
        return true;
    rtk_text text = {0};
    rtk_error unread = {0};
    bool is_source = !read_source(result, path, &text, &unread);
    bool ok = !rtk_is_shortage(&unread) && (!is_source || rtk_project_add(project, path, &text));
    rtk_text_free(&text);
    return ok || rtk_fail_memory(err);
}

/* A package's main file goes by the name of its folder. */
static bool is_named_in(const rtk_script *script, const char *path) {
    const char *name = rtk_path_name(path);
    char stem[128];
    snprintf(stem, sizeof stem, "%.*s", (int)strcspn(name, "."), name);
    if (rtk_is_one_of(stem, "__init__ init index")) {
        const char *end = --name;
        while (name > path && name[-1] != '/')
            name--;
        if (!strstr(rtk_text_string(&script->text), stem))
            snprintf(stem, sizeof stem, "%.*s", (int)(end - name), name);
    }
    return *stem && !rtk_is_page(path) && strstr(rtk_text_string(&script->text), stem);
}

/* Another game in the same folder has loops and callers too, so where a language's files name each
 * other, only those are taken that the main file or a finding leads to. */
bool rtk_load_sources(rtk_mend_result *result, rtk_error *err) {
    const rtk_subject *subject = result->order.request->subject;
    const rtk_strings *files = &result->copy.files;
    const rtk_findings *findings = &result->check.diagnosis.findings;
    rtk_project *project = &result->project;
    if (subject->game && !subject->game->program.adapter)
        return true;
    if (!rtk_idioms_load(&project->idioms, subject->game ? subject->game->program.adapter : NULL))
        return rtk_fail_memory(err);
    bool ok = true;
    for (size_t seed = 0; ok && project->idioms.root && seed <= findings->count; seed++) {
        const char *path =
            rtk_file_of(result, seed ? findings->items[seed - 1].cause.file : entry_of(result));
        for (size_t i = 0; ok && i < files->count; i++)
            ok = strcmp(files->items[i], path) != 0 || load(result, path, err);
    }
    for (size_t next = 0; ok && next < project->scripts.count; next++) {
        const rtk_script *script = project->scripts.items[next];
        bool takes_all = !script->language->names_its_files || result->order.build;
        for (size_t i = 0; ok && (!takes_all || !next) && i < files->count; i++)
            ok = !(takes_all || is_named_in(script, files->items[i])) ||
                 load(result, files->items[i], err);
    }
    return ok;
}

/* "xs" of "main.ship.xs[2]", and "hp" of "enemy.hp#2". */
static const char *last_name(rtk_pool *pool, const char *path) {
    const char *name = strrchr(path, '.') ? strrchr(path, '.') + 1 : path;
    return rtk_pool_format(pool, "%.*s", (int)strcspn(name, "[#"), name);
}

rtk_slip rtk_slip_of(rtk_mend_result *result, const rtk_finding *finding, const rtk_patch *patch) {
    rtk_project *project = &result->project;
    rtk_slip slip = {.script =
                         rtk_project_script(project, rtk_file_of(result, finding->cause.file)),
                     .variable = last_name(&project->pool, finding->cause.path)};
    slip.line = rtk_patch_old_line(patch, slip.script, finding->cause.line);
    while (slip.fault + 1 < RTK_FAULTS && !rtk_finding_is(finding, slip.fault))
        slip.fault++;
    if (strcmp(finding->evidence.unit, "s between firings") == 0)
        slip.period = finding->evidence.reference;
    const rtk_line *related = finding->related.items;
    const rtk_script *caller = finding->related.count
                                   ? rtk_project_script(project, rtk_file_of(result, related->file))
                                   : NULL;
    if (caller)
        slip.caller = rtk_statement_at(caller, rtk_patch_old_line(patch, caller, related->number));
    return slip;
}

const char *rtk_why_none(rtk_mend_result *result) {
    const rtk_subject *subject = result->order.request->subject;
    const rtk_project *project = &result->project;
    if (!project->idioms.root || (!subject->game && !has_source_suffix(result, subject->path)))
        return "retick cannot rewrite this kind of program";
    bool is_built = subject->game && subject->game->program.packed;
    if (is_built && !subject->game->program.adapter->magic)
        return "its source is in an archive; name the game's folder";
    for (size_t i = 0; i < project->scripts.count; i++)
        is_built |= is_bundle(&project->scripts.items[i]->text);
    return is_built && !result->order.build
               ? "a patch must be built to be tried; give the command with --build"
               : NULL;
}

const char *rtk_why_left_alone(rtk_mend_result *result, const rtk_finding *finding) {
    const char *path = rtk_file_of(result, finding->cause.file);
    if (!finding->cause.line)
        return "its line is not known";
    if (rtk_project_script(&result->project, path))
        return NULL;
    if (is_library(result, path))
        return "its file lies in a library, which retick leaves alone";
    if (!rtk_is_within(path, result->copy.top))
        return "its file lies outside the game's folder; give --cwd a folder that holds both";
    if (!result->project.idioms.root || !has_source_suffix(result, path))
        return "retick cannot rewrite this kind of file";
    rtk_text text = {0};
    const char *why = read_source(result, path, &text, &(rtk_error){0});
    rtk_text_free(&text);
    return why ? why : "its file lies in a hidden folder, or in one too large to copy for a trial";
}

bool rtk_is_unchanged(const rtk_script *script, rtk_error *err) {
    rtk_text now = {0};
    bool same = rtk_read_file(script->path, LARGEST_SOURCE, &now, err) &&
                ((now.count == script->text.count &&
                  memcmp(rtk_text_string(&now), rtk_text_string(&script->text), now.count) == 0) ||
                 rtk_fail_at(err, script->path, 0,
                             "it changed during the check, so it is left alone; run this again"));
    rtk_text_free(&now);
    return same;
}

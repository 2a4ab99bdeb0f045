/* Rewrites the scripts in a file, and notes what the adapter must know of it. */
#include "adapters/engines/godot/launch/launch.h"

static void note_controls(const gd_script *script, rtk_text *facts) {
    for (const char *key = script->mask; (key = strstr(key, "KEY_")); key++) {
        size_t at = (size_t)(key - script->mask);
        span name = {at + strlen("KEY_"), past_word(script->mask, at)};
        if (!at || !is_in_word(key[-1]))
            rtk_text_printf(facts, "key\t%.*s\t\n", SPAN_TEXT(script, name));
    }
    for (const char *action = script->source; (action = strstr(action, "\"ui_")); action++)
        rtk_text_printf(facts, "action\t%.*s\t\n", (int)past_word(action + 1, 0), action + 1);
}

/* The names in `a.b += c` or `a.b = lerp(a.b, c, d)`, which build on their own values. */
static void note_changed(const gd_script *script, span text, rtk_text *facts) {
    const char *mask = script->mask, *sign = memchr(mask + text.start, '=', text.end - text.start);
    if (!sign || word_is(mask, text.start, "var"))
        return;
    size_t end = (size_t)(sign - mask);
    for (size_t at = text.start; at < end; at = RTK_MAX(past_word(mask, at), at + 1)) {
        char *name = text_of("%.*s", (int)(past_word(mask, at) - at), mask + at);
        if (*name &&
            (strchr("+-*/", sign[-1]) || find_word(mask, (span){end, text.end}, name) < text.end))
            rtk_text_printf(facts, "changed\t%s\t\n", name);
        free(name);
    }
}

static void rewrite_script(const char *source, const char *file, int first_line, findings *found,
                           rtk_text *rewritten) {
    gd_script script = script_open(source, file, first_line);
    add_probes(&script, &found->probes);
    add_stand_ins(&script);
    note_controls(&script, &found->facts);
    for (size_t i = 0; i < script.outline.statements.count; i++) {
        if (!script.outline.statements.items[i].opens_block)
            note_changed(&script, script.outline.statements.items[i].text, &found->facts);
    }
    for (size_t i = 0; i < script.outline.computed.count; i++)
        rtk_text_printf(&found->facts, "computed\t%.*s\tres://%s\n",
                        SPAN_TEXT(&script, script.outline.computed.items[i]), file);
    if (script.outline.has_statics && first_line == 1)
        rtk_text_printf(&found->facts, "statics\tres://%s\t\n", file);
    script_close(&script, rewritten);
}

/* A scene's strings keep their line ends, and escape only quotes and backslashes. Returns what
 * follows the closing quote. */
static const char *unquote(const char *quoted, rtk_text *text) {
    for (; *quoted && *quoted != '"'; quoted++) {
        bool is_escape = *quoted == '\\' && quoted[1];
        quoted += is_escape;
        const char *letter = is_escape && *quoted == 'n'   ? "\n"
                             : is_escape && *quoted == 't' ? "\t"
                                                           : quoted;
        rtk_text_add(text, letter, 1);
    }
    return quoted + (*quoted != '\0');
}

static void quote(const char *text, rtk_text *quoted) {
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            rtk_text_put(quoted, "\\");
        rtk_text_add(quoted, text, 1);
    }
    rtk_text_put(quoted, "\"");
}

static const char *attribute(const char *line, const char *opening) {
    const char *start = memmem(line, strcspn(line, "\n"), opening, strlen(opening));
    rtk_text value = {0};
    if (start)
        unquote(start + strlen(opening), &value);
    return rtk_text_string(&value);
}

static void note_node(const char *line, const char *file, int number, rtk_text *facts) {
    const char *name = attribute(line, " name=\""), *parent = attribute(line, " parent=\"");
    const char *path = !*parent ? "." : strcmp(parent, ".") ? text_of("%s/%s", parent, name) : name;
    rtk_text_printf(facts, "node\tres://%s:%s\t%s:%d\n", file, path, file, number);
}

static const char *rewrite_scene(const char *text, const char *file, findings *found) {
    static const char opening[] = "script/source = \"";
    rtk_text rewritten = {0};
    const char *done = text;
    int number = 1;
    for (const char *line = text; *line; line = strchrnul(line, '\n'), line += !!*line, number++) {
        if (line >= done && rtk_starts_with(line, "[node "))
            note_node(line, file, number, &found->facts);
        if (line < done || !rtk_starts_with(line, opening))
            continue;
        rtk_text source = {0}, script = {0};
        rtk_text_add(&rewritten, done, (size_t)(line - done) + strlen(opening));
        done = unquote(line + strlen(opening), &source);
        rewrite_script(rtk_text_string(&source), file, number, found, &script);
        quote(rtk_text_string(&script), &rewritten);
    }
    if (done == text)
        return NULL;
    rtk_text_put(&rewritten, done);
    return MUST(rewritten.items);
}

const char *rewrite_file(const char *folder, const char *file, findings *found) {
    const char *path = text_of("%s/%s", folder, file);
    if (strpbrk(file, "\t\n"))
        return NULL;
    if (rtk_ends_with(file, ".tscn") || rtk_ends_with(file, ".tres"))
        return rewrite_scene(read_text(path), file, found);
    if (!rtk_ends_with(file, ".gd"))
        return NULL;
    rtk_text rewritten = {0};
    rewrite_script(read_text(path), file, 1, found, &rewritten);
    return rtk_text_string(&rewritten);
}

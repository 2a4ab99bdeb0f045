#include "replay/check/baseline.h"

#include "replay/check/diff_steps.h"
#include "replay/game/game.h"
#include "replay/game/stepper.h"
#include "replay/os/os.h"
#include "replay/text/style.h"

#include <ctype.h>
#include <stdlib.h>

enum { MOST_BYTES = 16 << 20, HASH_DIGITS = 8, QUOTED = 60 };

/* With those that a spreadsheet adds when it saves the file. */
#define SEPARATORS " \t,;\""

static bool is_key(const char *word, size_t length) {
    size_t kind = 0;
    while (kind < length && (isalpha((unsigned char)word[kind]) || word[kind] == '-'))
        kind++;
    return length > HASH_DIGITS + 1 && kind >= length - HASH_DIGITS &&
           word[length - HASH_DIGITS - 1] == '-' &&
           strspn(word + length - HASH_DIGITS, "0123456789abcdefABCDEF") >= HASH_DIGITS;
}

/* Moves `*rest` to the line's next word, and returns its length: 0 at a comment or the line's end.
 */
static size_t next_word(const char **rest) {
    *rest += strspn(*rest, SEPARATORS);
    return strcspn(*rest, SEPARATORS "#\r\n");
}

static char *copy_subject(const char *word, size_t length) {
    size_t skipped = length > 2 && word[0] == '.' && strchr("/\\", word[1]) ? 2 : 0;
    char *subject = rtk_format("%.*s", (int)(length - skipped), word + skipped);
    for (char *slash = subject; slash && (slash = strchr(slash, '\\'));)
        *slash = '/';
    return subject;
}

static bool add_entry(rtk_baseline *baseline, rtk_baseline_entry entry, const char *rest,
                      rtk_error *err) {
    const char *key = rest;
    size_t key_length = next_word(&key);
    const char *subject = key + key_length;
    size_t subject_length = next_word(&subject);
    rest = subject + subject_length;
    if (next_word(&rest))
        return rtk_fail_at(err, baseline->path, entry.line,
                           "there is more than a key and a subject here; start a comment with #, "
                           "and write a space in a path as %%20");
    entry.key = rtk_format("%.*s", (int)key_length, key);
    entry.subject = copy_subject(subject, subject_length);
    if (entry.key && entry.subject && RTK_PUSH(&baseline->entries, entry))
        return true;
    free(entry.key);
    free(entry.subject);
    return rtk_fail_memory(err);
}

static bool refuse_line(const rtk_baseline *baseline, int64_t line, const char *word,
                        rtk_error *err) {
    if (rtk_starts_with(word, "<<<<<<<") || rtk_starts_with(word, "======="))
        return rtk_fail_at(err, baseline->path, line,
                           "a merge left a conflict here; keep both sides, and delete the markers");
    return rtk_fail_at(err, baseline->path, line,
                       "'%.*s' is no finding's key, such as per-frame-step-1a2b3c4d; start a "
                       "comment with #",
                       (int)RTK_MIN(next_word(&word), QUOTED), word);
}

bool rtk_baseline_parse(rtk_baseline *baseline, rtk_error *err) {
    const char *text = rtk_text_string(&baseline->text), *title = NULL;
    if (strlen(text) != baseline->text.count)
        return rtk_fail_at(err, baseline->path, 0, "this is not text; save the baseline as UTF-8");
    int64_t title_line = 0;
    for (rtk_baseline_entry entry = {.line = 1}; text[entry.start]; entry.line++) {
        const char *word = text + entry.start, *end = word + strcspn(word, "\r\n");
        entry.end = (size_t)(end - text) + (end[0] != '\0') + (end[0] == '\r' && end[1] == '\n');
        size_t length = next_word(&word);
        if (is_key(word, length)) {
            if (!add_entry(baseline, entry, word, err))
                return false;
        } else if (length && (baseline->entries.count || title || *word == '<')) {
            return refuse_line(baseline, entry.line, word, err);
        } else if (length) {
            title = word;
            title_line = entry.line;
        }
        entry.start = entry.end;
    }
    baseline->title = title;
    return !title || baseline->entries.count || refuse_line(baseline, title_line, title, err);
}

bool rtk_baseline_load(rtk_baseline *baseline, bool may_be_missing, rtk_error *err) {
    if (!rtk_file_exists(baseline->path))
        return may_be_missing || rtk_fail_at(err, baseline->path, 0,
                                             "there is no such baseline; add --accept to write it");
    return rtk_read_text_file(baseline->path, MOST_BYTES, &baseline->text, err) &&
           rtk_baseline_parse(baseline, err);
}

/* A game is named by its main file, whether that or its folder was typed. */
static bool name_subject(rtk_text *name, const rtk_baseline *baseline, const rtk_subject *subject,
                         rtk_error *err) {
    const char *entry = subject->game ? subject->game->program.entry : NULL;
    char *folder = rtk_path_folder(baseline->path);
    if (folder && !rtk_is_folder(folder)) {
        rtk_error_set_at(err, baseline->path, 0, "there is no folder %s; make it first", folder);
        free(folder);
        return false;
    }
    char *route =
        folder
            ? rtk_path_relative(entry && rtk_is_game(subject->path) ? entry : subject->path, folder)
            : NULL;
    if (route)
        rtk_write_percent_encoded(name, route, SEPARATORS "#\\");
    bool ok = route && !name->failed;
    free(route);
    free(folder);
    return ok || rtk_fail_memory(err);
}

static void add_line(rtk_baseline *baseline, const rtk_finding *finding, const char *subject) {
    const rtk_cause *cause = &finding->cause;
    rtk_text *out = &baseline->added;
    size_t start = out->count;
    rtk_text_printf(out, "%s  %s  # ", finding->key, subject);
    if (!out->failed && strstr(out->items, out->items + start) < out->items + start) {
        rtk_text_truncate(out, start); /* An earlier check of this subject added it. */
        return;
    }
    if (cause->source[0]) {
        rtk_write_plain(out, rtk_path_name(cause->file));
        rtk_text_put(out, ": ");
    }
    rtk_write_plain(out, cause->source[0] ? cause->source : cause->path);
    rtk_text_put(out, "\n");
    baseline->added_count++;
}

/* What add_line wrote of the finding's line, and any more. */
static void read_quote(rtk_text *quote, const rtk_baseline *baseline,
                       const rtk_baseline_entry *entry) {
    const char *end = baseline->text.items + entry->end, *at = baseline->text.items + entry->start;
    at += strcspn(at, "#\r\n");
    at += strcspn(at, ":\r\n");
    for (at += *at == ':'; at < end && !strchr("\r\n", *at); at++) {
        bool is_tab = rtk_starts_with(at, "\\x09");
        rtk_text_add(quote, is_tab ? " " : at, 1);
        at += is_tab ? strlen("x09") : 0;
    }
}

/* An entry whose key no longer occurs may go on to one finding that nothing else accepts. */
static bool follow_entry(const rtk_baseline *baseline, rtk_baseline_entry *entry,
                         rtk_findings *findings, rtk_error *err) {
    for (size_t i = 0; i < findings->count; i++) {
        if (rtk_same_word(findings->items[i].key, entry->key))
            return true;
    }
    rtk_text quote = {0};
    read_quote(&quote, baseline, entry);
    bool ok = !quote.failed || rtk_fail_memory(err), follows = false;
    for (size_t i = 0; ok && !follows && i < findings->count; i++) {
        rtk_finding *finding = &findings->items[i];
        ok = finding->accepted ||
             rtk_follows_key(finding, entry->key, rtk_text_string(&quote), &follows, err);
        finding->accepted |= follows;
    }
    entry->found |= follows;
    rtk_text_free(&quote);
    return ok;
}

static bool is_about(const rtk_baseline_entry *entry, const rtk_text *name) {
    return !entry->subject[0] || rtk_same_word(entry->subject, rtk_text_string(name));
}

bool rtk_baseline_apply(rtk_baseline *baseline, rtk_diff_result *result, bool accept,
                        rtk_error *err) {
    rtk_findings *findings = &result->diagnosis.findings;
    rtk_text name = {0};
    bool ok = name_subject(&name, baseline, result->diff.subject, err);
    for (size_t i = 0; i < findings->count; i++) /* Undoes any earlier application. */
        findings->items[i].accepted = findings->items[i].ignored;
    for (size_t n = 0; ok && n < baseline->entries.count; n++) {
        rtk_baseline_entry *entry = &baseline->entries.items[n];
        if (!is_about(entry, &name))
            continue;
        entry->checked = entry->subject[0] != '\0';
        for (rtk_finding *f = findings->items; f < findings->items + findings->count; f++) {
            if (rtk_same_word(f->key, entry->key))
                f->accepted = entry->found = true;
        }
    }
    for (size_t n = 0; ok && n < baseline->entries.count; n++) {
        rtk_baseline_entry *entry = &baseline->entries.items[n];
        ok = !is_about(entry, &name) || follow_entry(baseline, entry, findings, err);
    }
    for (size_t i = 0; ok && accept && i < findings->count; i++) {
        if (rtk_finding_fails(result, &findings->items[i])) {
            add_line(baseline, &findings->items[i], rtk_text_string(&name));
            findings->items[i].accepted = true;
        }
    }
    rtk_text_free(&name);
    return ok;
}

bool rtk_baseline_conclude(rtk_baseline *baseline, bool all_checked, rtk_error *err) {
    for (size_t n = 0; n < baseline->entries.count; n++) {
        rtk_baseline_entry *entry = &baseline->entries.items[n];
        char *file = rtk_path_beside(baseline->path, entry->subject);
        if (!file)
            return rtk_fail_memory(err);
        bool gone = !strchr(entry->subject, '%') && !rtk_file_exists(file);
        entry->checked |= entry->subject[0] ? gone : all_checked;
        free(file);
    }
    return true;
}

void rtk_baseline_write(rtk_text *out, const rtk_baseline *baseline) {
    const char *text = rtk_text_string(&baseline->text);
    if (!*text)
        rtk_text_put(out, RTK_BASELINE_TITLE ": findings that are accepted for now. Delete a line, "
                                             "and its finding fails again.\n");
    size_t from = baseline->title ? (size_t)(baseline->title - text) : 0;
    rtk_text_add(out, text, from);
    /* A bare title is refused in a file with no entries, so it gets its # back. */
    rtk_text_put(out, baseline->title ? "# " : "");
    for (size_t n = 0; n < baseline->entries.count; n++) {
        const rtk_baseline_entry *entry = &baseline->entries.items[n];
        if (rtk_is_stale(entry)) {
            rtk_text_add(out, text + from, entry->start - from);
            from = entry->end;
        }
    }
    rtk_text_put(out, text + from);
    if (out->count && !strchr("\r\n", out->items[out->count - 1]))
        rtk_text_put(out, "\n");
    rtk_text_put(out, rtk_text_string(&baseline->added));
    out->failed |= baseline->added.failed;
}

static const rtk_baseline_entry *find_entry(const rtk_baseline *baseline,
                                            const rtk_baseline_entry *like) {
    for (size_t n = 0; n < baseline->entries.count; n++) {
        const rtk_baseline_entry *entry = &baseline->entries.items[n];
        if (rtk_same_word(entry->key, like->key) && strcmp(entry->subject, like->subject) == 0)
            return entry;
    }
    return NULL;
}

/* Makes in `latest` the changes that were meant for the file as `read` had it. */
static bool carry_changes(rtk_baseline *latest, const rtk_baseline *read, rtk_error *err) {
    for (size_t n = 0; n < latest->entries.count; n++) {
        const rtk_baseline_entry *known = find_entry(read, &latest->entries.items[n]);
        latest->entries.items[n].checked = known && rtk_is_stale(known);
    }
    rtk_baseline added = {.path = read->path};
    rtk_text_put(&added.text, rtk_text_string(&read->added));
    bool ok = read->added.failed || added.text.failed ? rtk_fail_memory(err)
                                                      : rtk_baseline_parse(&added, err);
    for (size_t n = 0; ok && n < added.entries.count; n++) {
        const rtk_baseline_entry *entry = &added.entries.items[n];
        if (!find_entry(latest, entry))
            rtk_text_add(&latest->added, added.text.items + entry->start,
                         entry->end - entry->start);
    }
    rtk_baseline_free(&added);
    return ok;
}

bool rtk_baseline_save(const rtk_baseline *baseline, rtk_error *err) {
    int lock = rtk_lock_file(baseline->path, err);
    if (lock < 0)
        return false;
    rtk_baseline latest = {.path = baseline->path};
    rtk_text text = {0};
    bool ok = rtk_baseline_load(&latest, true, err) && carry_changes(&latest, baseline, err);
    if (ok)
        rtk_baseline_write(&text, &latest);
    ok = ok && rtk_write_file(baseline->path, &text, err);
    rtk_unlock_file(lock);
    rtk_text_free(&text);
    rtk_baseline_free(&latest);
    return ok;
}

void rtk_baseline_free(rtk_baseline *baseline) {
    for (size_t n = 0; n < baseline->entries.count; n++) {
        free(baseline->entries.items[n].key);
        free(baseline->entries.items[n].subject);
    }
    free(baseline->entries.items);
    rtk_text_free(&baseline->text);
    rtk_text_free(&baseline->added);
}

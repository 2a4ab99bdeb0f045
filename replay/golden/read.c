#include "replay/golden/golden.h"
#include "replay/os/os.h"
#include "sim/base/hash.h"
#include "sim/base/names.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

#define REMEDY "; restore it from version control, or run 'retick record'"

/* After the first fault it takes nothing more, so the grammar below checks only once. */
typedef struct parser {
    const char *at; /* Every line ends in a line feed, and the text in a zero. */
    const char *path;
    int64_t line;
    rtk_text word;
    bool failed;
    rtk_error *err;
} parser;

static bool require(parser *p, bool condition, const char *wanted) {
    if (!condition && !p->failed) {
        rtk_error_set_at(p->err, p->path, p->line, "damaged golden: expected %s" REMEDY, wanted);
        p->failed = true;
    }
    return !p->failed;
}

static bool allocated(parser *p, bool ok) {
    if (!ok && !p->failed)
        p->failed = !rtk_fail_memory(p->err);
    return !p->failed;
}

static char read_escape(const char **cursor) {
    const char *at = (*cursor)++;
    if (at[0] == 'x' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
        *cursor += 2;
        return (char)strtol((char[]){at[1], at[2], 0}, NULL, 16);
    }
    return *at == 'n' ? '\n' : *at;
}

bool rtk_read_word(const char **cursor, rtk_text *word) {
    const char *at = *cursor;
    rtk_text_truncate(word, 0);
    if (*at != '"') {
        *cursor += strcspn(at, " \n");
        rtk_text_add(word, at, (size_t)(*cursor - at));
        return true;
    }
    for (at++; *at != '"';) {
        char letter = *at++;
        if (!letter || letter == '\n' || (letter == '\\' && !*at))
            return false;
        if (letter == '\\')
            letter = read_escape(&at);
        rtk_text_add(word, &letter, 1);
    }
    *cursor = at + 1;
    return true;
}

static void skip_space(parser *p) {
    p->at += *p->at == ' ';
}

static const char *word(parser *p) {
    if (p->failed || !require(p, rtk_read_word(&p->at, &p->word), "a closing quote") ||
        !allocated(p, !p->word.failed))
        return "";
    skip_space(p);
    return rtk_text_string(&p->word);
}

static char *copied_word(parser *p) {
    char *copy = rtk_copy(word(p));
    allocated(p, copy != NULL);
    return copy;
}

static bool take(parser *p, const char *key) {
    size_t length = strlen(key);
    if (p->failed || !rtk_starts_with(p->at, key) ||
        (p->at[length] != ' ' && p->at[length] != '\n'))
        return false;
    p->at += length;
    skip_space(p);
    return true;
}

static void expect(parser *p, const char *key) {
    require(p, take(p, key), key);
}

static void end_line(parser *p) {
    require(p, *p->at == '\n', "the end of the line");
    for (; !p->failed && *p->at == '\n'; p->at++)
        p->line++;
}

static int64_t number(parser *p, int64_t least, int64_t most) {
    const char *digits = word(p);
    char *end;
    int64_t value = strtoll(digits, &end, 10);
    bool good = end != digits && !*end && value >= least && value <= most;
    return require(p, good, "a number in range") ? value : least;
}

static uint64_t hash(parser *p) {
    uint64_t value = 0;
    for (int i = 0; i < RTK_HASH_DIGITS; i++, p->at++) {
        const char *digit = *p->at ? strchr(rtk_base85, *p->at) : NULL;
        if (!require(p, digit != NULL, "a hash"))
            return 0;
        value = value * 85 + (uint64_t)(digit - rtk_base85);
    }
    return value;
}

static void read_hashes(parser *p, rtk_hashes *hashes, int64_t count) {
    for (int64_t i = 1; i <= count && !p->failed; i++) {
        uint64_t value = hash(p);
        allocated(p, RTK_PUSH(hashes, value));
        if (i % RTK_HASHES_PER_LINE == 0 || i == count)
            end_line(p);
    }
}

static void keep_entry(parser *p, rtk_snapshot *fields, const rtk_entry *entry) {
    bool follows = !fields->count || rtk_entry_order(&fields->items[fields->count - 1], entry) < 0;
    if (require(p, follows && fields->count < RTK_MOST_ENTRIES, "fewer fields, in order"))
        allocated(p, rtk_snapshot_add(fields, entry->path, entry->value, entry->group));
}

/* Merges the lines, which are changes, with the checkpoint before. */
static void read_entries(parser *p, rtk_snapshot *fields, rtk_snapshot before) {
    size_t next = 0;
    while (!p->failed && rtk_starts_with(p->at, "  ")) {
        p->at += 2;
        rtk_entry entry = {.path = copied_word(p)};
        entry.group = take(p, "~");
        if (!entry.group)
            expect(p, "=");
        size_t length = strcspn(p->at, "\n");
        entry.value = rtk_format("%.*s", (int)length, p->at);
        p->at += length;
        if (allocated(p, entry.path && entry.value)) {
            for (int order; next < before.count; next++) {
                if ((order = rtk_entry_order(&before.items[next], &entry)) > 0)
                    break;
                if (order < 0)
                    keep_entry(p, fields, &before.items[next]);
            }
            if (strcmp(entry.value, "nil") != 0)
                keep_entry(p, fields, &entry);
        }
        free(entry.path);
        free(entry.value);
        end_line(p);
    }
    for (; next < before.count; next++)
        keep_entry(p, fields, &before.items[next]);
}

static void read_checkpoints(parser *p, const char *part, rtk_checkpoints *list) {
    while (take(p, part)) {
        rtk_checkpoint before =
            list->count ? list->items[list->count - 1] : (rtk_checkpoint){.at = -1};
        int64_t at = take(p, "end") ? RTK_AT_END : number(p, 0, RTK_AT_END - 1);
        require(p, at > before.at && list->count < RTK_MOST_CHECKPOINTS + 2,
                "fewer checkpoints, in order");
        end_line(p);
        if (allocated(p, RTK_PUSH(list, (rtk_checkpoint){.at = at})))
            read_entries(p, &list->items[list->count - 1].fields, before.fields);
    }
}

static bool read_flag(parser *p, const char *key) {
    bool present = take(p, key);
    if (present)
        end_line(p);
    return present;
}

static char *read_option(parser *p, const char *key) {
    if (!take(p, key))
        return NULL;
    char *value = copied_word(p);
    end_line(p);
    return value;
}

static void read_run(parser *p, rtk_golden_run *run, size_t most_shared) {
    run->is_log = take(p, "log");
    if (!run->is_log)
        expect(p, "rate");
    run->name = copied_word(p);
    if (run->is_log)
        run->log_hash = hash(p);
    end_line(p);
    for (size_t i = 0; i < RTK_LOG_OPTIONS; i++)
        run->log_options[i] = read_option(p, rtk_log_option_names[i]);
    run->loop = read_flag(p, "loop");

    expect(p, "end");
    run->play = number(p, 0, INT64_MAX / 2);
    run->now = number(p, 0, INT64_MAX / 2);
    run->cues = (size_t)number(p, 0, INT32_MAX);
    run->end_hash = hash(p);
    end_line(p);
    for (size_t part = 0; part < RTK_COUNT(run->checkpoints); part++)
        read_checkpoints(p, rtk_part_names[part], &run->checkpoints[part]);

    expect(p, "ticks");
    int64_t ticks = number(p, 0, RTK_MAX_GOLDEN_BYTES);
    expect(p, "shared");
    run->shared_ticks = (size_t)number(p, 0, RTK_MIN(ticks, (int64_t)most_shared));
    end_line(p);
    read_hashes(p, &run->ticks, ticks - (int64_t)run->shared_ticks);
    expect(p, "frames");
    int64_t frames = number(p, 0, RTK_MAX_GOLDEN_BYTES);
    end_line(p);
    read_hashes(p, &run->frames, frames + 1);
}

static void read_head(parser *p, rtk_golden *golden) {
    golden->scenario = read_option(p, "scenario");
    require(p, golden->scenario != NULL, "scenario");
    expect(p, "duration");
    golden->duration = number(p, 1, RTK_LONGEST_TIME);
    int origin = rtk_name_index(word(p), rtk_origin_names);
    if (require(p, origin >= 0, "default, scenario or flag"))
        golden->duration_origin = (rtk_origin)origin;
    end_line(p);
    expect(p, "every");
    golden->every = number(p, 1, INT64_C(1) << 50);
    end_line(p);
    golden->declared_runs = read_option(p, "runs");
    golden->whole_frames = read_flag(p, "whole-frames");
    for (char *input; (input = read_option(p, "input"));)
        allocated(p, rtk_strings_take(&golden->inputs, input));

    for (bool clip; (clip = take(p, "clip")) || take(p, "source"); end_line(p)) {
        rtk_source source = {.path = copied_word(p), .clip = clip};
        source.hash = hash(p);
        if (p->failed || !allocated(p, RTK_PUSH(&golden->sources, source)))
            free(source.path);
    }
}

static void read_body(parser *p, rtk_golden *golden) {
    p->at += strcspn(p->at, "\n");
    end_line(p);
    read_head(p, golden);
    do {
        size_t index = golden->runs.count;
        if (require(p, index < RTK_MOST_GOLDEN_RUNS, "fewer runs") &&
            allocated(p, RTK_PUSH(&golden->runs, (rtk_golden_run){0})))
            read_run(p, &golden->runs.items[index], golden->runs.items[0].ticks.count);
    } while (!p->failed && *p->at);
}

/* Undoes what editors and version control do: a BOM, other line endings, blanks at the ends of
 * lines. */
static void normalise(rtk_text *text, const char *bytes, size_t length) {
    size_t start = length >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0, kept = 0;
    rtk_text_add(text, bytes + start, length - start);
    for (size_t i = 0; i < text->count; i++) {
        bool line_ends = text->items[i] == '\r' || text->items[i] == '\n';
        while (line_ends && kept && isblank((unsigned char)text->items[kept - 1]))
            kept--;
        if (text->items[i] != '\r' || text->items[i + 1] != '\n')
            text->items[kept++] = line_ends ? '\n' : text->items[i];
    }
    while (kept && isspace((unsigned char)text->items[kept - 1]))
        kept--;
    rtk_text_truncate(text, kept);
}

static bool check_version(const char *text, const char *path, rtk_error *err) {
    static const char title[] = "retick golden ";
    if (!*text)
        return rtk_fail_at(err, path, 0, "the golden is empty" REMEDY);
    if (!rtk_starts_with(text, title))
        return rtk_fail_at(err, path, 1, "not a golden: those are UTF-8, and start '%s%d'" REMEDY,
                           title, RTK_GOLDEN_VERSION);
    long long version = strtoll(text + strlen(title), NULL, 10);
    if (version > RTK_GOLDEN_VERSION)
        return rtk_fail_at(err, path, 1,
                           "this golden has format version %lld, from a newer retick; this one "
                           "reads version %d, so upgrade it",
                           version, RTK_GOLDEN_VERSION);
    return version == RTK_GOLDEN_VERSION ||
           rtk_fail_at(err, path, 1, "damaged golden: expected a format version" REMEDY);
}

static int64_t line_of(const char *text, const char *place) {
    int64_t line = 1;
    for (; text < place; text++)
        line += *text == '\n';
    return line;
}

/* Takes the checksum's line off the text. */
static bool check_sum(rtk_text *text, const char *path, rtk_error *err) {
    const char *all = rtk_text_string(text), *conflict = strstr(all, "\n<<<<<<< ");
    if (conflict)
        return rtk_fail_at(err, path, line_of(all, conflict + 1),
                           "the golden has a merge conflict; run 'retick record' to replace it");
    size_t length = text->count;
    while (length && all[length - 1] != '\n')
        length--;
    char expected[32];
    snprintf(expected, sizeof expected, "checksum %016" PRIx64, rtk_hash_bytes(all, length));
    if (text->count - length != strlen(expected) || !rtk_starts_with(all + length, "checksum "))
        return rtk_fail_at(err, path, line_of(all, all + length),
                           "the golden is cut short: it does not end with a checksum" REMEDY);
    if (strcmp(all + length, expected) != 0 || strlen(all) != text->count)
        return rtk_fail_at(err, path, line_of(all, all + length),
                           "the golden is damaged or was edited: its checksum is wrong" REMEDY);
    rtk_text_truncate(text, length);
    return true;
}

bool rtk_golden_parse(rtk_golden *golden, const char *bytes, size_t length, const char *path,
                      rtk_error *err) {
    rtk_text text = {0};
    normalise(&text, bytes, length);
    parser p = {.at = rtk_text_string(&text), .path = path, .line = 1, .err = err};
    bool ok = allocated(&p, !text.failed) && check_version(p.at, path, err) &&
              check_sum(&text, path, err);
    if (ok)
        read_body(&p, golden);
    rtk_text_free(&p.word);
    rtk_text_free(&text);
    return ok && !p.failed;
}

bool rtk_golden_load(rtk_golden *golden, const char *path, rtk_error *err) {
    if (!rtk_file_exists(path))
        return rtk_fail_at(err, path, 0,
                           "there is no such golden; write it with 'retick record', or name its "
                           "folder with --golden");
    rtk_text content = {0};
    bool ok = rtk_read_file(path, RTK_MAX_GOLDEN_BYTES, &content, err) &&
              rtk_golden_parse(golden, rtk_text_string(&content), content.count, path, err);
    rtk_text_free(&content);
    return ok;
}

#include "replay/clip/clip_file.h"

#include "replay/os/os.h"
#include "replay/os/parse_json.h"
#include "sim/base/names.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

struct rtk_clip_file {
    rtk_clip clip;
    rtk_sheet sheet;
    const char *sheet_texture;
    rtk_parsed json; /* Owns the strings. */
    char *path;
    rtk_cel *cels;
    rtk_clip_event *events;
};

typedef struct parser {
    const char *bytes, *end;
    rtk_clip_file *file;
    rtk_error *err;
} parser;

/* A key of the root object, and an index into its array or WHOLE. */
typedef struct place {
    const char *key;
    size_t index;
} place;

static const size_t WHOLE = SIZE_MAX;

static const char *skip_punctuation(const parser *in, const char *at) {
    while (at < in->end && strchr(" \t\r\n,:", *at))
        at++;
    return at;
}

static const char *skip_value(const parser *in, const char *at) {
    const size_t flags = JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL;
    rtk_parsed value;
    bool ok = rtk_parse_json(&value, at, (size_t)(in->end - at), flags) && value.root;
    rtk_parsed_free(&value);
    return ok ? skip_punctuation(in, at + value.stop.position) : in->end;
}

/* Jansson keeps no line numbers, so this walks the text again. 0 if it is not found. */
static int64_t line_of(const parser *in, place where) {
    size_t length = strlen(where.key);
    const char *at = skip_punctuation(in, skip_punctuation(in, in->bytes) + 1);
    while ((size_t)(in->end - at) > length + 2 &&
           !(memcmp(at + 1, where.key, length) == 0 && at[length + 1] == '"'))
        at = skip_value(in, skip_value(in, at));
    if ((size_t)(in->end - at) <= length + 2)
        return 0;
    at = skip_value(in, at);
    if (where.index != WHOLE && at < in->end) {
        at = skip_punctuation(in, at + 1);
        for (size_t i = 0; i < where.index; i++)
            at = skip_value(in, at);
    }
    int64_t line = 1;
    for (const char *letter = in->bytes; letter < at; letter++)
        line += *letter == '\n';
    return line;
}

RTK_PRINTF(3, 4) static bool refuse(const parser *in, place where, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    rtk_error_vset(in->err, in->file->path, line_of(in, where), format, arguments);
    va_end(arguments);
    return false;
}

/* NULL for a key that is absent or null. */
static json_t *member(const json_t *object, const char *key) {
    json_t *value = json_object_get(object, key);
    return json_is_null(value) ? NULL : value;
}

static rtk_hint hint_for_missing(json_t *object, const char *key) {
    rtk_hint hint = {""};
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        rtk_guess guess = {.typed = json_object_iter_key(at)};
        rtk_guess_offer(&guess, key);
        if (guess.best && strcmp(guess.typed, key) != 0)
            snprintf(hint.text, sizeof hint.text, "; should '%.40s' be '%s'?", guess.typed, key);
    }
    return hint;
}

static bool read_index(const json_t *value, double most, int *index) {
    double number = json_number_value(value);
    if (!json_is_number(value) || number < 0 || number > most || number != floor(number))
        return false;
    *index = (int)number;
    return true;
}

static bool read_sheet(const parser *in, json_t *sheet) {
    const place where = {"sheet", WHOLE};
    rtk_clip_file *file = in->file;
    file->sheet_texture = json_string_value(member(sheet, "texture"));
    if (!file->sheet_texture)
        return refuse(in, where, "the sheet needs a 'texture'%s",
                      hint_for_missing(sheet, "texture").text);
    const struct {
        const char *key;
        double *value;
    } sizes[] = {{"cellWidth", &file->sheet.cell_width}, {"cellHeight", &file->sheet.cell_height},
                 {"margin", &file->sheet.margin},        {"spacing", &file->sheet.spacing},
                 {"pageWidth", &file->sheet.page_width}, {"pageHeight", &file->sheet.page_height}};
    for (size_t i = 0; i < RTK_COUNT(sizes); i++) {
        const json_t *size = member(sheet, sizes[i].key);
        *sizes[i].value = json_number_value(size);
        if (size && (!json_is_number(size) || *sizes[i].value < 0))
            return refuse(in, where, "the sheet's '%s' must be a number of pixels", sizes[i].key);
    }
    return true;
}

static bool read_cel(const parser *in, json_t *entry, size_t index) {
    const place where = {"frames", index};
    rtk_cel *cel = &in->file->cels[index];
    const json_t *cell = member(entry, "cell"), *duration = member(entry, "duration");
    cel->texture = json_string_value(member(entry, "texture"));
    if (cell && in->file->sheet_texture) {
        cel->texture = in->file->sheet_texture;
        if (!read_index(cell, INT_MAX, &cel->cell))
            return refuse(in, where, "the 'cell' of cel %zu must be a whole number from 0", index);
    }
    if (!cel->texture && cell)
        return refuse(in, where, "cel %zu names a 'cell', but the clip has no 'sheet'%s", index,
                      hint_for_missing(in->file->json.root, "sheet").text);
    if (!cel->texture)
        return refuse(in, where, "cel %zu needs a 'texture', or the 'cell' of a sheet%s", index,
                      hint_for_missing(entry, in->file->sheet_texture ? "cell" : "texture").text);
    cel->duration = json_number_value(duration);
    if (duration && !json_is_number(duration))
        return refuse(in, where, "the 'duration' of cel %zu must be a number of seconds", index);
    if (duration && !(cel->duration >= 1e-6 && cel->duration <= 1e6))
        return refuse(in, where,
                      "cel %zu has a 'duration' of %g; give it from 0.000001 to 1000000 seconds, "
                      "or leave it out for 1/fps",
                      index, cel->duration);
    return true;
}

static bool read_event(const parser *in, json_t *entry, size_t index) {
    const place where = {"events", index};
    rtk_clip_event *event = &in->file->events[index];
    size_t last = in->file->clip.cel_count - 1;
    event->name = json_string_value(member(entry, "name"));
    if (!event->name)
        return refuse(in, where, "an event needs a 'name'%s", hint_for_missing(entry, "name").text);
    if (!read_index(member(entry, "frame"), (double)last, &event->cel))
        return refuse(in, where,
                      "event '%s' is out of range; its 'frame' must be a cel from 0 to %zu%s",
                      event->name, last, hint_for_missing(entry, "frame").text);
    return true;
}

/* A counting sort, so that the events of one cel keep their order. */
static bool sort_events(rtk_clip_file *file, rtk_error *err) {
    size_t count = file->clip.event_count, *next = calloc(file->clip.cel_count + 1, sizeof *next);
    rtk_clip_event *sorted = next ? calloc(count + 1, sizeof *sorted) : NULL;
    if (sorted) {
        for (size_t i = 0; i < count; i++)
            next[file->events[i].cel + 1]++;
        for (size_t cel = 1; cel < file->clip.cel_count; cel++)
            next[cel] += next[cel - 1];
        for (size_t i = 0; i < count; i++)
            sorted[next[file->events[i].cel]++] = file->events[i];
        free(file->events);
        file->clip.events = file->events = sorted;
    }
    free(next);
    return sorted || rtk_fail_memory(err);
}

static bool read_clip(const parser *in) {
    rtk_clip_file *file = in->file;
    json_t *root = file->json.root, *sheet = member(root, "sheet");
    const json_t *fps = member(root, "fps"), *loop = member(root, "loop");
    const json_t *frames = member(root, "frames"), *events = member(root, "events");
    if (!json_is_object(root))
        return rtk_fail_at(in->err, file->path, 1, "a clip is a JSON object with 'frames'");

    file->cels = calloc(json_array_size(frames) + 1, sizeof *file->cels);
    file->events = calloc(json_array_size(events) + 1, sizeof *file->events);
    if (!file->cels || !file->events)
        return rtk_fail_memory(in->err);
    file->clip = (rtk_clip){.name = file->path,
                            .fps = fps ? json_number_value(fps) : 12,
                            .loop = !json_is_false(loop),
                            .cels = file->cels,
                            .cel_count = json_array_size(frames),
                            .events = file->events,
                            .event_count = json_array_size(events)};

    if (!(file->clip.fps >= 0.001 && file->clip.fps <= 1000))
        return refuse(in, (place){"fps", WHOLE}, "'fps' must be a number from 0.001 to 1000");
    if (loop && !json_is_boolean(loop))
        return refuse(in, (place){"loop", WHOLE}, "'loop' must be true or false");
    if (!file->clip.cel_count)
        return refuse(in, (place){"frames", WHOLE}, "the clip has no cels%s",
                      *hint_for_missing(root, "frames").text ? hint_for_missing(root, "frames").text
                                                             : "; list them in 'frames'");
    if (events && !json_is_array(events))
        return refuse(in, (place){"events", WHOLE}, "'events' must be a list");
    bool ok = !sheet || read_sheet(in, sheet);
    for (size_t i = 0; ok && i < file->clip.cel_count; i++)
        ok = read_cel(in, json_array_get(frames, i), i);
    for (size_t i = 0; ok && i < file->clip.event_count; i++)
        ok = read_event(in, json_array_get(events, i), i);
    return ok && sort_events(file, in->err);
}

static bool read_json(const parser *in) {
    rtk_parsed *json = &in->file->json;
    if (!rtk_parse_json(json, in->bytes, (size_t)(in->end - in->bytes), JSON_DECODE_INT_AS_REAL))
        return rtk_fail_memory(in->err);
    return json->root || rtk_fail_at(in->err, in->file->path, RTK_MAX(json->stop.line, 1),
                                     "not valid JSON: %s", json->stop.text);
}

rtk_clip_file *rtk_clip_file_parse(const char *bytes, size_t length, const char *path,
                                   rtk_error *err) {
    rtk_clip_file *file = calloc(1, sizeof *file);
    if (file)
        file->path = rtk_copy(path);
    const parser in = {bytes + rtk_utf8_bom_length(bytes, length), bytes + length, file, err};
    if (file && file->path ? read_json(&in) && read_clip(&in) : rtk_fail_memory(err))
        return file;
    rtk_clip_file_destroy(file);
    return NULL;
}

rtk_clip_file *rtk_clip_file_load(const char *path, rtk_error *err) {
    rtk_text text = {0};
    rtk_clip_file *file = NULL;
    if (rtk_read_text_file(path, RTK_MAX_CLIP_BYTES, &text, err))
        file = rtk_clip_file_parse(rtk_text_string(&text), text.count, path, err);
    rtk_text_free(&text);
    return file;
}

const rtk_clip *rtk_clip_file_clip(const rtk_clip_file *file) {
    return &file->clip;
}

const rtk_sheet *rtk_clip_file_sheet(const rtk_clip_file *file) {
    return file->sheet_texture ? &file->sheet : NULL;
}

bool rtk_clip_file_uses_sheet(const rtk_clip_file *file, size_t cel) {
    return file->cels[cel].texture == file->sheet_texture;
}

rtk_crop rtk_clip_file_crop(const rtk_clip_file *file, size_t cel) {
    const json_t *part =
        member(json_array_get(member(file->json.root, "frames"), cel), "atlasFrame");
    return (rtk_crop){json_number_value(member(part, "x")), json_number_value(member(part, "y")),
                      json_number_value(member(part, "width")),
                      json_number_value(member(part, "height"))};
}

void rtk_clip_file_destroy(rtk_clip_file *file) {
    if (!file)
        return;
    rtk_parsed_free(&file->json);
    free(file->path);
    free(file->cels);
    free(file->events);
    free(file);
}

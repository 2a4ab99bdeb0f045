#include "replay/check/survey.h"

#include "replay/game/secrets.h"
#include "replay/game/stepper.h"
#include "replay/run/tape.h"
#include "sim/base/hash.h"

#include <stdlib.h>

typedef struct surveyor {
    rtk_surveys *surveys;
    const rtk_game_terms *terms;
    rtk_tape *tapes;
    bool failed;
} surveyor;

const rtk_surveyed_field *rtk_survey_find(const rtk_survey *survey, const char *path) {
    size_t index = rtk_map_get(&survey->by_path, rtk_hash_string(path));
    return index == RTK_NOT_FOUND ? NULL : &survey->fields.items[index];
}

/* Only a variable's name makes a mask, since "${name}" may also be the game's own text. */
static bool is_mask(const rtk_game_terms *terms, const char *name) {
    for (size_t i = 0; i < terms->environment.count; i++) {
        const char *setting = terms->environment.items[i];
        if (rtk_words_are((rtk_words){setting, strcspn(setting, "=")}, name))
            return true;
    }
    return rtk_is_secret(name, getenv(name));
}

static bool note_masks(surveyor *s, rtk_words text) {
    bool found = false;
    for (rtk_words words; rtk_next_masked_name(&text, &words);) {
        char *name = rtk_words_copy(words);
        s->failed |= !name;
        if (name && is_mask(s->terms, name)) {
            found = true;
            s->failed |= !rtk_strings_merge(&s->surveys->held, &(rtk_strings){&name, 1, 1});
        }
        free(name);
    }
    return found;
}

static rtk_surveyed_field *find_or_add(surveyor *s, rtk_survey *survey, const char *path) {
    uint64_t key = rtk_hash_string(path);
    size_t index = rtk_map_get(&survey->by_path, key);
    if (index != RTK_NOT_FOUND)
        return &survey->fields.items[index];
    rtk_surveyed_field field = {rtk_copy(path),
                                .holds_secret = note_masks(s, (rtk_words){path, strlen(path)})};
    index = survey->fields.count;
    if (field.path && RTK_RESERVE(&survey->fields, index + 1) &&
        rtk_map_put(&survey->by_path, key, index)) {
        survey->fields.items[survey->fields.count++] = field;
        return &survey->fields.items[index];
    }
    free(field.path);
    s->failed = true;
    return NULL;
}

/* Whether the number is that length in seconds or in milliseconds, allowing for rounding. */
static bool is_length(double number, rtk_time length) {
    double seconds = rtk_seconds(length), slack = 0.00101;
    return fabs(number - seconds) <= slack || fabs(number / 1000 - seconds) <= slack;
}

/* Appearing in the first frame is no movement, since a loop's variables and its picture all do. */
static bool has_moved(rtk_value last, rtk_value value, const rtk_moment *at) {
    if (last.kind == RTK_ABSENT)
        return at->frame > 1;
    bool tells_time =
        last.kind == RTK_NUMBER && value.kind == RTK_NUMBER &&
        (is_length(value.number, at->length) || is_length(value.number - last.number, at->length));
    return !tells_time && !rtk_value_equal(last, value);
}

static void add_row(surveyor *s, rtk_survey *survey, const rtk_row *row) {
    bool is_tick = row->kind == RTK_ROW_TICK;
    const rtk_fields *fields = is_tick ? row->state : row->view;
    uint64_t when = rtk_hash_pair((uint64_t)row->at.frame, is_tick ? (uint64_t)row->at.tick : 0);
    for (size_t i = 0; fields && i < fields->count; i++) {
        rtk_value value = fields->items[i].value;
        rtk_surveyed_field *field = find_or_add(s, survey, rtk_field_path(fields, i));
        if (!field)
            return;
        field->hash += rtk_hash_pair(when + value.kind, value.bits);
        s->surveys->moved |= has_moved(field->last, value, &row->at);
        field->last = (rtk_value){.kind = value.kind, .bits = value.bits};
        if (value.text)
            field->holds_secret |= note_masks(s, (rtk_words){value.text, value.length});
    }
}

static bool read_tape(void *user, size_t index, rtk_error *err) {
    surveyor *s = user;
    rtk_reader reader;
    rtk_reader_open(&reader, &s->tapes[index]);
    for (const rtk_row *row; !s->failed && (row = rtk_reader_next(&reader));)
        add_row(s, &s->surveys->runs[index], row);
    bool ok = rtk_reader_close(&reader, err) && (!s->failed || rtk_fail_memory(err));
    rtk_tape_free(&s->tapes[index]);
    return ok;
}

static int by_name(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool rtk_surveys_take(rtk_surveys *surveys, const rtk_run_spec *specs, size_t count,
                      const rtk_game_terms *terms, int jobs, rtk_error *err) {
    rtk_subject subject = rtk_game_direct(specs->subject);
    subject.terms = terms;
    *surveys = (rtk_surveys){.runs = calloc(count, sizeof *surveys->runs)};
    surveyor s = {surveys, terms, .tapes = calloc(count, sizeof *s.tapes)};
    rtk_run_spec *listing = calloc(count, sizeof *listing);
    bool ok = (surveys->runs && s.tapes && listing) || rtk_fail_memory(err);
    for (; ok && surveys->count < count; surveys->count++) {
        rtk_run_spec *spec = &listing[surveys->count];
        *spec = rtk_spec_bare(&specs[surveys->count]);
        spec->subject = &subject;
        spec->state_every = spec->view = true;
    }
    ok = ok &&
         rtk_tapes_record(&(rtk_tape_batch){listing, count, jobs, read_tape, &s}, s.tapes, err);
    RTK_SORT(&surveys->held, by_name);
    for (size_t i = 0; s.tapes && i < count; i++)
        rtk_tape_free(&s.tapes[i]);
    free(s.tapes);
    free(listing);
    return ok;
}

void rtk_surveys_free(rtk_surveys *surveys) {
    for (size_t run = 0; run < surveys->count; run++) {
        rtk_survey *survey = &surveys->runs[run];
        for (size_t i = 0; i < survey->fields.count; i++)
            free(survey->fields.items[i].path);
        free(survey->fields.items);
        rtk_map_free(&survey->by_path);
    }
    free(surveys->runs);
    rtk_strings_free(&surveys->held);
    *surveys = (rtk_surveys){0};
}

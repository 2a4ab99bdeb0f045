#include "replay/game/protocol.h"

#include "sim/base/hash.h"
#include "sim/base/names.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_VARIABLES = 1000000, MOST_AHEAD = 4096, MOST_NOTES = 20, SHOWN = 80 };

static bool keep_text(rtk_variable *variable, rtk_words content) {
    char *text = rtk_words_copy(content);
    if (text) {
        free(variable->text);
        variable->text = text;
        variable->value = rtk_text_value(text, content.length);
    }
    return text != NULL;
}

/* Games hold text that JSON forbids, such as half a surrogate pair. That stays as it was sent. */
static bool store_text(rtk_transcript *t, rtk_variable *variable, rtk_words quoted) {
    rtk_words content = {quoted.at + 1, quoted.length - 2};
    json_t *parsed = NULL;
    if (memchr(content.at, '\\', content.length)) {
        json_error_t problem;
        parsed = json_loadb(quoted.at, quoted.length, JSON_DECODE_ANY | JSON_ALLOW_NUL, &problem);
        if (parsed)
            content = (rtk_words){json_string_value(parsed), json_string_length(parsed)};
    }
    bool ok = keep_text(variable, rtk_censor_text(&t->censor, content));
    if (ok && t->terms.hashes_secrets)
        variable->value.bits = rtk_text_value(content.at, content.length).bits;
    json_decref(parsed);
    return ok;
}

bool rtk_is_watched(const rtk_config *config, const char *path) {
    bool choosy = false, chosen = false;
    for (size_t i = 0; i < config->options.count; i++) {
        const rtk_option *option = &config->options.items[i];
        if (strcmp(option->key, "ignore") == 0 && rtk_pattern_matches(option->value, path))
            return false;
        if (strcmp(option->key, "watch") == 0) {
            choosy = true;
            chosen |= rtk_pattern_matches(option->value, path);
        }
    }
    return chosen || !choosy || rtk_is_picture_path(path);
}

/* Games send their fields in much the same order on each frame, which saves most look-ups. */
static size_t find(rtk_transcript *t, uint64_t id) {
    rtk_variable *all = t->variables.items;
    if (t->last_set >= t->variables.count)
        return t->last_set = rtk_map_get(&t->by_id, id);
    size_t *guess = &all[t->last_set].follower;
    if (*guess >= t->variables.count || all[*guess].id != id)
        *guess = rtk_map_get(&t->by_id, id);
    return t->last_set = *guess;
}

static rtk_variable *find_or_add(rtk_transcript *t, uint64_t id, rtk_words path, rtk_error *err) {
    size_t index = find(t, id);
    if (index < t->variables.count)
        return &t->variables.items[index];
    index = t->variables.count;
    if (index == MOST_VARIABLES) {
        rtk_error_set(err, "it has over %d fields; an adapter must stop short of that",
                      MOST_VARIABLES);
        return NULL;
    }
    char *name = rtk_words_copy(path);
    if (!name || !RTK_RESERVE(&t->variables, index + 1) || !rtk_map_put(&t->by_id, id, index)) {
        free(name);
        rtk_error_set(err, "out of memory");
        return NULL;
    }
    rtk_variable *variable = &t->variables.items[t->variables.count++];
    *variable = (rtk_variable){.id = id,
                               .path = name,
                               .dropped = !rtk_is_watched(t->config, name) ||
                                          rtk_spelling_hides(&t->spelling, name)};
    return variable;
}

static void unset(rtk_transcript *t, uint64_t id) {
    size_t index = rtk_map_get(&t->by_id, id);
    if (index >= t->variables.count)
        return;
    rtk_variable gone = t->variables.items[index], last = t->variables.items[--t->variables.count];
    t->variables.items[index] = last;
    rtk_map_put(&t->by_id, last.id, index);
    rtk_map_remove(&t->by_id, gone.id);
    free(gone.path);
    free(gone.text);
}

static bool refuse(rtk_transcript *t, rtk_words line, const char *wanted, rtk_error *err) {
    line = rtk_censor_message(&t->censor, line);
    rtk_text shown = {0};
    rtk_text_quote(&shown, line.at, RTK_MIN(line.length, SHOWN));
    rtk_error_set(err, "it broke the protocol with the line %s%s; expected %s",
                  rtk_text_string(&shown), line.length > SHOWN ? "..." : "", wanted);
    rtk_text_free(&shown);
    return false;
}

/* An array that spells a secret gives way to one text. */
static bool finish_spelling(rtk_transcript *t, rtk_error *err) {
    rtk_spelling *spelling = &t->spelling;
    bool is_secret = rtk_spelling_finish(spelling, t->censor.masks);
    if (rtk_spelling_failed(spelling))
        return rtk_fail_memory(err);
    if (!is_secret)
        return true;
    for (size_t i = 0; i < t->variables.count; i++)
        t->variables.items[i].dropped |= rtk_spelling_hides(spelling, t->variables.items[i].path);
    rtk_words path = {spelling->path.items, spelling->path.count};
    rtk_variable *variable = find_or_add(t, rtk_hash_bytes(path.at, path.length), path, err);
    return variable &&
           (keep_text(variable, (rtk_words){spelling->masked.items, spelling->masked.count}) ||
            rtk_fail_memory(err));
}

/* `quoted` is the value as it was sent, if that is text. */
static bool store(rtk_transcript *t, rtk_words real_path, rtk_value value, rtk_words quoted,
                  rtk_error *err) {
    rtk_words path = rtk_censor_path(&t->censor, real_path);
    const char *mask = value.kind == RTK_NUMBER && !t->terms.hashes_secrets
                           ? rtk_mask_number(t->censor.masks, value.number)
                           : NULL;
    if (t->handler) {
        if (value.kind == RTK_TEXT) {
            rtk_words text = rtk_censor_quoted(&t->censor, quoted);
            value = rtk_text_value(text.at, text.length);
        }
        t->handler->set(t->handler, path, mask ? rtk_string_value(mask) : value);
        return rtk_censor_remember_path(&t->censor, path, real_path) || rtk_fail_memory(err);
    }
    if (rtk_spelling_ends_at(&t->spelling, path, value) && !finish_spelling(t, err))
        return false;
    if (!t->terms.hashes_secrets)
        rtk_spelling_add(&t->spelling, path, value);
    rtk_words hashed = t->terms.hashes_secrets ? real_path : path;
    uint64_t id = rtk_hash_bytes(hashed.at, hashed.length);
    if (value.kind == RTK_ABSENT) {
        unset(t, id);
        return true;
    }
    rtk_variable *variable = find_or_add(t, id, path, err);
    if (variable && value.kind == RTK_TEXT)
        return store_text(t, variable, quoted) || rtk_fail_memory(err);
    if (variable)
        variable->value = mask ? rtk_string_value(mask) : value;
    return variable != NULL;
}

static bool set(rtk_transcript *t, rtk_words line, rtk_words rest, rtk_error *err) {
    rtk_words path = rtk_words_split(&rest, memchr(rest.at, '\t', rest.length) ? '\t' : ' ');
    rtk_value value;
    if (!path.length || memchr(path.at, '\0', path.length) || !rtk_words_value(rest, &value))
        return refuse(t, line, "a path, a tab, and a JSON number, string, boolean or null", err);
    return store(t, path, value, rest, err);
}

enum { NUMBER_DIGITS = 16 };

static bool read_bits(const char *digits, double *number) {
    uint64_t bits = 0;
    bool valid = true;
    for (int i = 0; i < NUMBER_DIGITS; i++) {
        unsigned digit = (unsigned char)digits[i];
        valid &= (digit - '0' < 10) | (digit - 'a' < 6);
        bits = bits << 4 | rtk_hex_digit(digits[i]);
    }
    memcpy(number, &bits, sizeof bits);
    return valid;
}

/* Many doubles at once, which an interpreter can write without a loop of its own. */
static bool set_numbers(rtk_transcript *t, rtk_words line, rtk_words rest, rtk_error *err) {
    rtk_words digits = rtk_words_split(&rest, '\t');
    while (digits.length || rest.length) {
        rtk_words path = rtk_words_split(&rest, '\t');
        double number;
        if (!path.length || memchr(path.at, '\0', path.length) || digits.length < NUMBER_DIGITS ||
            !read_bits(digits.at, &number))
            return refuse(t, line, "16 hexadecimal digits for each of the paths that follow", err);
        digits = (rtk_words){digits.at + NUMBER_DIGITS, digits.length - NUMBER_DIGITS};
        if (!store(t, path, rtk_number_value(number), rest, err))
            return false;
    }
    return true;
}

static bool add_note(rtk_transcript *t, rtk_words text, rtk_error *err) {
    for (size_t i = 0; i < t->notes.count; i++) {
        if (rtk_words_are(text, t->notes.items[i]))
            return true;
    }
    return t->notes.count == MOST_NOTES || rtk_strings_take(&t->notes, rtk_words_copy(text)) ||
           rtk_fail_memory(err);
}

static bool read_amount(rtk_transcript *t, rtk_words line, rtk_words rest, double *amount,
                        rtk_error *err) {
    rtk_value value;
    if (!rtk_words_number(rest, &value) || value.kind != RTK_NUMBER ||
        !(value.number >= 0 && value.number < 0x1p62))
        return refuse(t, line, "a number, 0 or more", err);
    *amount = value.number;
    return true;
}

static bool read_statement(rtk_transcript *t, rtk_words line, rtk_words verb, rtk_words rest,
                           rtk_error *err) {
    double amount = 0;
    bool ok = true;
    if (rtk_words_are(verb, "set")) {
        ok = set(t, line, rest, err);
    } else if (rtk_words_are(verb, "numbers")) {
        ok = set_numbers(t, line, rest, err);
    } else if (rtk_words_are(verb, "unset") && rest.length) {
        ok = store(t, rtk_words_split(&rest, '\t'), (rtk_value){0}, rest, err);
    } else if (rtk_words_are(verb, "limit")) {
        ok = read_amount(t, line, rest, &amount, err);
        t->limit = RTK_MAX(t->limit, amount);
    } else if (rtk_words_are(verb, "draws")) {
        ok = read_amount(t, line, rest, &amount, err);
        t->draws = (int64_t)amount;
    } else if (rtk_words_are(verb, "ahead")) {
        ok = read_amount(t, line, rest, &amount, err);
        t->ahead = (int64_t)RTK_MIN(amount, MOST_AHEAD);
    } else if (rtk_words_are(verb, "note")) {
        ok = add_note(t, rtk_censor_message(&t->censor, rest), err);
    } else if (rtk_words_are(verb, "drew") && t->terms.picture) {
        ok = rtk_drawn_fields_add(&t->drawn, rest, &t->terms, t->config) || rtk_fail_memory(err);
    } else if (rtk_words_are(verb, "where")) {
        rtk_words_split(&rest, '\t');
        snprintf(t->where, sizeof t->where, "%.*s", (int)RTK_MIN(rest.length, sizeof t->where),
                 rest.at);
    } else {
        ok = refuse(t, line, "set, numbers, unset, tick, done, limit, draws, ahead, note or where",
                    err);
    }
    return ok;
}

static bool end_picture(rtk_transcript *t, rtk_error *err) {
    if (t->drawn.calls.count && !rtk_drawn_fields_add_order(&t->drawn, &t->terms))
        return rtk_fail_memory(err);
    for (size_t i = 0; i < t->drawn.fields.count; i++) {
        const rtk_drawn_field *field = &t->drawn.fields.items[i];
        rtk_words path = {field->path, strlen(field->path)};
        uint64_t id = rtk_hash_bytes(path.at, path.length);
        if (!field->calls) {
            unset(t, id);
            continue;
        }
        rtk_drawn_value value = rtk_drawn_field_value(field);
        rtk_variable *variable = find_or_add(t, id, path, err);
        if (!variable)
            return false;
        if (!keep_text(variable, (rtk_words){value.text, strlen(value.text)}))
            return rtk_fail_memory(err);
    }
    rtk_drawn_fields_end_frame(&t->drawn);
    return true;
}

rtk_heard rtk_transcript_read(rtk_transcript *t, const char *bytes, size_t length, rtk_error *err) {
    while (length && (bytes[length - 1] == '\r' || bytes[length - 1] == ' '))
        length--;
    if (!t->greeted && length >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0)
        bytes += 3, length -= 3;
    if (!length)
        return RTK_HEARD_MORE;
    rtk_words line = {bytes, length}, rest = line, verb = rtk_words_split(&rest, ' ');
    if (!t->greeted) {
        t->greeted =
            (rtk_words_are(verb, "hello") && rtk_words_are(rtk_words_split(&rest, ' '), "1")) ||
            refuse(t, line, "'hello 1 NAME', as this retick speaks version 1", err);
        return t->greeted ? RTK_HEARD_HELLO : RTK_HEARD_NONSENSE;
    }
    if (rtk_words_are(line, "tick"))
        return finish_spelling(t, err) ? RTK_HEARD_TICK : RTK_HEARD_NONSENSE;
    if (rtk_words_are(line, "done"))
        return finish_spelling(t, err) && end_picture(t, err) ? RTK_HEARD_DONE : RTK_HEARD_NONSENSE;
    if (t->censor.drew_secret && rtk_words_are(verb, "pixels"))
        return RTK_HEARD_MORE;
    rest = rtk_censor_line(&t->censor, verb, rest);
    rtk_heard heard = t->handler ? t->handler->hear(t->handler, verb, rest) : RTK_HEARD_NONSENSE;
    if (heard == RTK_HEARD_NONSENSE && read_statement(t, line, verb, rest, err))
        heard = RTK_HEARD_MORE;
    if (!rtk_censor_failed(&t->censor))
        return heard;
    rtk_fail_memory(err);
    return RTK_HEARD_NONSENSE;
}

bool rtk_transcript_fields(const rtk_transcript *t, rtk_fields *fields) {
    rtk_fields_begin(fields);
    for (size_t i = 0; i < t->variables.count; i++) {
        const rtk_variable *variable = &t->variables.items[i];
        if (!variable->dropped && !rtk_fields_refill(fields, variable->id, variable->value))
            rtk_fields_add(fields, variable->id, variable->path, variable->value);
    }
    return rtk_fields_end(fields);
}

void rtk_transcript_free(rtk_transcript *t) {
    for (size_t i = 0; i < t->variables.count; i++) {
        free(t->variables.items[i].path);
        free(t->variables.items[i].text);
    }
    free(t->variables.items);
    rtk_map_free(&t->by_id);
    rtk_strings_free(&t->notes);
    rtk_drawn_fields_free(&t->drawn);
    rtk_censor_free(&t->censor);
    rtk_spelling_free(&t->spelling);
    *t = (rtk_transcript){0};
}

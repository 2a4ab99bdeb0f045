#include "replay/game/protocol.h"

#include "sim/base/hash.h"
#include "sim/base/names.h"

#include <errno.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_VARIABLES = 1000000, MOST_NOTES = 20, SHOWN = 80 };

typedef struct span {
    const char *at;
    size_t length;
} span;

static bool is(span text, const char *word) {
    return text.length == strlen(word) && memcmp(text.at, word, text.length) == 0;
}

/* Takes what precedes the first `mark` off `text`, and the mark too. */
static span split(span *text, char mark) {
    const char *found = memchr(text->at, mark, text->length);
    span head = {text->at, found ? (size_t)(found - text->at) : text->length};
    size_t used = head.length + (found != NULL);
    *text = (span){text->at + used, text->length - used};
    return head;
}

static char *copy_span(span text) {
    char *copy = malloc(text.length + 1);
    if (copy) {
        memcpy(copy, text.at, text.length);
        copy[text.length] = '\0';
    }
    return copy;
}

static bool read_number(span text, rtk_value *value) {
    char digits[400], *end;
    if (!text.length || text.length >= sizeof digits)
        return false;
    memcpy(digits, text.at, text.length);
    digits[text.length] = '\0';
    *value = rtk_number_value(strtod(digits, &end));
    if (end != digits + text.length)
        return false;
    if (fabs(value->number) >= 0x1p53) {
        errno = 0;
        int64_t integer = strtoll(digits, &end, 10);
        if (!*end && !errno)
            *value = rtk_integer_value(integer);
    }
    return true;
}

/* Games hold text that JSON forbids, such as half a surrogate pair. That stays as it was sent. */
static bool store_text(rtk_variable *variable, span quoted) {
    span content = {quoted.at + 1, quoted.length - 2};
    json_t *parsed = NULL;
    if (memchr(content.at, '\\', content.length)) {
        json_error_t problem;
        parsed = json_loadb(quoted.at, quoted.length, JSON_DECODE_ANY | JSON_ALLOW_NUL, &problem);
        if (parsed)
            content = (span){json_string_value(parsed), json_string_length(parsed)};
    }
    char *text = copy_span(content);
    if (text) {
        free(variable->text);
        variable->text = text;
        variable->value = rtk_text_value(text, content.length);
    }
    json_decref(parsed);
    return text != NULL;
}

bool rtk_is_watched(const rtk_script *script, const char *path) {
    bool choosy = false, chosen = false;
    for (size_t i = 0; i < script->options.count; i++) {
        const rtk_option *option = &script->options.items[i];
        if (strcmp(option->key, "ignore") == 0 && rtk_pattern_matches(option->value, path))
            return false;
        if (strcmp(option->key, "watch") == 0) {
            choosy = true;
            chosen |= rtk_pattern_matches(option->value, path);
        }
    }
    return chosen || !choosy;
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

static rtk_variable *find_or_add(rtk_transcript *t, span path, rtk_error *err) {
    uint64_t id = rtk_hash_bytes(path.at, path.length);
    size_t index = find(t, id);
    if (index < t->variables.count)
        return &t->variables.items[index];
    index = t->variables.count;
    if (index == MOST_VARIABLES) {
        rtk_error_set(err, "it has over %d fields; an adapter must stop short of that",
                      MOST_VARIABLES);
        return NULL;
    }
    char *name = copy_span(path);
    if (!name || !RTK_RESERVE(&t->variables, index + 1) || !rtk_map_put(&t->by_id, id, index)) {
        free(name);
        rtk_error_set(err, "out of memory");
        return NULL;
    }
    rtk_variable *variable = &t->variables.items[t->variables.count++];
    *variable = (rtk_variable){.id = id, .path = name, .dropped = !rtk_is_watched(t->script, name)};
    return variable;
}

static void unset(rtk_transcript *t, span path) {
    size_t index = rtk_map_get(&t->by_id, rtk_hash_bytes(path.at, path.length));
    if (index >= t->variables.count)
        return;
    rtk_variable gone = t->variables.items[index], last = t->variables.items[--t->variables.count];
    t->variables.items[index] = last;
    rtk_map_put(&t->by_id, last.id, index);
    rtk_map_remove(&t->by_id, gone.id);
    free(gone.path);
    free(gone.text);
}

static bool refuse(span line, const char *wanted, rtk_error *err) {
    rtk_text shown = {0};
    rtk_text_quote(&shown, line.at, RTK_MIN(line.length, SHOWN));
    rtk_error_set(err, "it broke the protocol with the line %s%s; expected %s",
                  rtk_text_string(&shown), line.length > SHOWN ? "..." : "", wanted);
    rtk_text_free(&shown);
    return false;
}

static bool set(rtk_transcript *t, span line, span rest, rtk_error *err) {
    span path = split(&rest, memchr(rest.at, '\t', rest.length) ? '\t' : ' ');
    rtk_value value = rtk_boolean_value(is(rest, "true"));
    bool quoted = rest.length >= 2 && rest.at[0] == '"' && rest.at[rest.length - 1] == '"';
    if (path.length && is(rest, "null")) {
        unset(t, path);
        return true;
    }
    if (!path.length || memchr(path.at, '\0', path.length) ||
        !(quoted || value.bits || is(rest, "false") || read_number(rest, &value)))
        return refuse(line, "a path, a tab, and a JSON number, string, boolean or null", err);
    rtk_variable *variable = find_or_add(t, path, err);
    if (!variable)
        return false;
    if (quoted)
        return store_text(variable, rest) || rtk_fail_memory(err);
    variable->value = value;
    return true;
}

enum { NUMBER_DIGITS = 16 };

static bool read_bits(const char *digits, double *number) {
    uint64_t bits = 0;
    bool valid = true;
    for (int i = 0; i < NUMBER_DIGITS; i++) {
        unsigned digit = (unsigned char)digits[i];
        valid &= (digit - '0' < 10) | (digit - 'a' < 6);
        bits = bits << 4 | ((digit & 15) + (digit >> 6) * 9);
    }
    memcpy(number, &bits, sizeof bits);
    return valid;
}

/* Many doubles at once, which an interpreter can write without a loop of its own. */
static bool set_numbers(rtk_transcript *t, span line, span rest, rtk_error *err) {
    span digits = split(&rest, '\t');
    while (digits.length || rest.length) {
        span path = split(&rest, '\t');
        double number;
        if (!path.length || memchr(path.at, '\0', path.length) || digits.length < NUMBER_DIGITS ||
            !read_bits(digits.at, &number))
            return refuse(line, "16 hexadecimal digits for each of the paths that follow", err);
        digits = (span){digits.at + NUMBER_DIGITS, digits.length - NUMBER_DIGITS};
        rtk_variable *variable = find_or_add(t, path, err);
        if (!variable)
            return false;
        variable->value = rtk_number_value(number);
    }
    return true;
}

static bool add_note(rtk_transcript *t, span text, rtk_error *err) {
    for (size_t i = 0; i < t->notes.count; i++) {
        if (is(text, t->notes.items[i]))
            return true;
    }
    return t->notes.count == MOST_NOTES || rtk_strings_take(&t->notes, copy_span(text)) ||
           rtk_fail_memory(err);
}

static bool read_amount(span line, span rest, double *amount, rtk_error *err) {
    rtk_value value;
    if (!read_number(rest, &value) || value.kind != RTK_NUMBER ||
        !(value.number >= 0 && value.number < 0x1p62))
        return refuse(line, "a number, 0 or more", err);
    *amount = value.number;
    return true;
}

static bool read_statement(rtk_transcript *t, span line, span verb, span rest, rtk_error *err) {
    double amount = 0;
    bool ok = true;
    if (is(verb, "set")) {
        ok = set(t, line, rest, err);
    } else if (is(verb, "numbers")) {
        ok = set_numbers(t, line, rest, err);
    } else if (is(verb, "unset") && rest.length) {
        unset(t, split(&rest, '\t'));
    } else if (is(verb, "limit")) {
        ok = read_amount(line, rest, &amount, err);
        t->limit = RTK_MAX(t->limit, amount);
    } else if (is(verb, "draws")) {
        ok = read_amount(line, rest, &amount, err);
        t->draws = (int64_t)amount;
    } else if (is(verb, "note")) {
        ok = add_note(t, rest, err);
    } else if (is(verb, "where")) {
        split(&rest, '\t');
        snprintf(t->where, sizeof t->where, "%.*s", (int)RTK_MIN(rest.length, sizeof t->where),
                 rest.at);
    } else {
        ok = refuse(line, "set, numbers, unset, tick, done, limit, draws, note or where", err);
    }
    return ok;
}

rtk_heard rtk_transcript_read(rtk_transcript *t, const char *bytes, size_t length, rtk_error *err) {
    while (length && (bytes[length - 1] == '\r' || bytes[length - 1] == ' '))
        length--;
    if (!t->greeted && length >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0)
        bytes += 3, length -= 3;
    if (!length)
        return RTK_HEARD_MORE;
    span line = {bytes, length}, rest = line, verb = split(&rest, ' ');
    if (!t->greeted) {
        t->greeted = (is(verb, "hello") && is(split(&rest, ' '), "1")) ||
                     refuse(line, "'hello 1 NAME', as this retick speaks version 1", err);
        return t->greeted ? RTK_HEARD_HELLO : RTK_HEARD_NONSENSE;
    }
    if (is(line, "done") || is(line, "tick"))
        return *bytes == 'd' ? RTK_HEARD_DONE : RTK_HEARD_TICK;
    return read_statement(t, line, verb, rest, err) ? RTK_HEARD_MORE : RTK_HEARD_NONSENSE;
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
    *t = (rtk_transcript){0};
}

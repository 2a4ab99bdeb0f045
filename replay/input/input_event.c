#include "replay/input/input_event.h"

#include "replay/os/os.h"
#include "sim/base/names.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define HASH_WORD "hash "

enum { MAX_INPUT_BYTES = 256 << 20 };

/* Text is the rest of the line, in double quotes if it starts or ends with a space. */
static bool parse_text(const char *text, rtk_input *input, rtk_error *err) {
    size_t length = strlen(text);
    bool quoted = length > 1 && text[0] == '"' && text[length - 1] == '"';
    char whole[sizeof input->code + 1];
    snprintf(whole, sizeof whole, "%.*s",
             (int)RTK_MIN(quoted ? length - 2 : length, sizeof input->code), text + quoted);
    memcpy(input->code, whole, RTK_MIN(strlen(whole), sizeof input->code - 1));
    return rtk_input_check_code(input->type, whole, err);
}

static bool parse_values(const char *text, rtk_input *input) {
    const rtk_input_form *form = &rtk_input_forms[input->type];
    size_t length = form->has_code ? strcspn(text, " ") : 0;
    if (length >= sizeof input->code || (form->has_code && !length))
        return false;
    memcpy(input->code, text, length);
    text += length;
    for (int i = 0; i < form->numbers; i++) {
        char *end;
        text += i ? strspn(text, " ,") : 0;
        double number = *(i ? &input->y : &input->x) = strtod(text, &end);
        if (end == text || !isfinite(number))
            return false;
        text = end;
    }
    return !text[strspn(text, " ")];
}

static bool refuse_form(const char *line, int type, rtk_error *err) {
    rtk_error_set(err, "cannot read the input \"%s\"; ", line);
    if (type > RTK_POINTERMOVE)
        rtk_error_append(err, "%s takes %s", rtk_input_names[type], rtk_input_forms[type].noun);
    else
        rtk_error_append(err, "write it like \"0.5 press Enter\" or \"1 pointerdown 440 180\"");
    return false;
}

/* `line` is all of it, for messages. */
static bool parse_input(const char *text, const char *line, rtk_input *input, rtk_error *err) {
    char word[32];
    size_t length = strcspn(text, " ");
    snprintf(word, sizeof word, "%.*s", (int)length, text);
    text += length + strspn(text + length, " ");

    int type = rtk_name_index(word, rtk_input_names);
    rtk_guess guess = type < 0 ? rtk_guess_among(word, rtk_input_names) : (rtk_guess){0};
    if (type < 0 && guess.best)
        return rtk_fail(err, "unknown event '%s' in \"%s\"%s", word, line,
                        rtk_guess_hint(guess).text);
    if (type < 0)
        return refuse_form(line, type, err);
    *input = (rtk_input){.type = (rtk_input_type)type};
    if (type == RTK_TYPED_TEXT)
        return parse_text(text, input, err);
    return parse_values(text, input) ? rtk_input_check(input, err) : refuse_form(line, type, err);
}

bool rtk_input_event_parse(const char *text, rtk_input_event *event, rtk_error *err) {
    if (strpbrk(text, "\r\n"))
        return rtk_fail(err, "an event has a line break in it; give each one its own --input");
    *event = (rtk_input_event){0};
    char *rest;
    double seconds = strtod(text, &rest);
    if (rest == text || !rtk_time_from_seconds(seconds, &event->at))
        return refuse_form(text, -1, err);
    rest += *rest == 's';
    return parse_input(rest + strspn(rest, " "), text, &event->input, err);
}

/* A line break in a key's code must not start a second line. */
static void write_input(rtk_text *out, const rtk_input *input, const char *quote) {
    const rtk_input_form *form = &rtk_input_forms[input->type];
    rtk_text_put(out, rtk_input_names[input->type]);
    if (form->has_code)
        rtk_text_printf(out, " %s%.*s%s", quote, (int)strcspn(input->code, "\r\n"), input->code,
                        quote);
    for (int i = 0; i < form->numbers; i++)
        rtk_text_printf(out, " %s", rtk_number_text(i ? input->y : input->x).text);
}

void rtk_input_event_write(rtk_text *out, const rtk_input_event *event) {
    rtk_text_printf(out, "%s ", rtk_number_text(rtk_seconds(event->at)).text);
    write_input(out, &event->input, event->input.type == RTK_TYPED_TEXT ? "\"" : "");
}

void rtk_input_write_order(rtk_text *out, const rtk_input *input) {
    write_input(out, input, "");
    rtk_text_put(out, "\n");
}

typedef bool event_adder(rtk_config *config, rtk_input_event event);

static bool add_event(rtk_config *config, const char *text, event_adder *add, rtk_error *err) {
    rtk_input_event event;
    return rtk_input_event_parse(text, &event, err) && (add(config, event) || rtk_fail_memory(err));
}

static bool set_seed(rtk_config *config, const char *text, rtk_error *err) {
    char *end;
    errno = 0;
    config->seed_replaced = true;
    config->settings.seed = strtoll(text, &end, 10);
    return (end != text && !*end && !errno) ||
           rtk_fail(err, "the seed must be a whole number of up to 18 digits, not '%s'", text);
}

void rtk_saved_tick_write(FILE *stream, const rtk_saved_tick *saved) {
    fprintf(stream, HASH_WORD "%" PRId64 " %" PRId64 " %016" PRIx64 "\n", saved->tick, saved->wall,
            saved->hash);
}

static bool is_hash_line(const char *line) {
    size_t i = 0;
    while (HASH_WORD[i] && tolower((unsigned char)line[i]) == HASH_WORD[i])
        i++;
    return !HASH_WORD[i];
}

static bool add_saved_tick(rtk_config *config, const char *line, rtk_error *err) {
    char *digits, *end;
    rtk_saved_tick saved = {.tick = strtoll(line + strlen(HASH_WORD), &digits, 10)};
    saved.wall = strtoll(digits, &digits, 10);
    digits += strspn(digits, " ");
    saved.hash = strtoull(digits, &end, 16);
    if (*end || end - digits != 16 || saved.tick <= 0 || saved.wall <= 0)
        return rtk_fail(err, "cannot read the saved hash \"%s\"; delete the line", line);
    rtk_saved_ticks *session = &config->session;
    if (session->count && saved.tick <= session->items[session->count - 1].tick)
        return rtk_fail(
            err, "the hash of tick %" PRId64 " is out of order; give one session's input at a time",
            saved.tick);
    if (!RTK_RESERVE(session, session->count + 1))
        return rtk_fail_memory(err);
    session->items[session->count++] = saved;
    return true;
}

static bool add_line(rtk_config *config, char *line, rtk_error *err) {
    for (char *tab = line; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    line += strspn(line, " ");
    for (size_t length = strlen(line); length && line[length - 1] == ' ';)
        line[--length] = '\0';
    if (rtk_same_word(line, RTK_LOG_DURATION_LINE))
        config->settings.duration = 0;
    else if (is_hash_line(line))
        return add_saved_tick(config, line, err);
    else if (rtk_same_word(line, RTK_ONLY_INPUT_LINE))
        config->timed.count = 0;
    else if (rtk_starts_with(line, RTK_SEED_WORD))
        return set_seed(config, line + strlen(RTK_SEED_WORD), err);
    else if (*line && *line != '#')
        return add_event(config, line, rtk_config_append_event, err);
    return true;
}

bool rtk_config_add_input_lines(rtk_config *config, const char *path, rtk_text *content,
                                rtk_error *err) {
    if (content->count == 0)
        return rtk_fail_at(err, path, 0, "it is empty; give each line an event, or leave it out");
    if (strlen(rtk_text_string(content)) < content->count)
        return rtk_fail_at(err, path, 0, "it is not text; save it as UTF-8");
    int64_t number = 1;
    for (size_t start = 0, next; start < content->count; start = next, number++) {
        char *line = content->items + start;
        size_t length = strcspn(line, "\r\n");
        next = start + length + (rtk_starts_with(line + length, "\r\n") ? 2 : 1);
        line[length] = '\0';
        rtk_error cause;
        if (!add_line(config, line, &cause))
            return rtk_fail_at(err, path, number, "%s", cause.message);
    }
    return rtk_config_order_events(config) || rtk_fail_memory(err);
}

bool rtk_input_follows_log(const char *path) {
    rtk_config config = rtk_config_default();
    config.settings.duration = RTK_SECOND;
    rtk_text content = {0};
    rtk_error ignored;
    bool follows =
        rtk_is_plain_file(path) && rtk_read_text_file(path, MAX_INPUT_BYTES, &content, &ignored) &&
        rtk_config_add_input_lines(&config, path, &content, &ignored) && !config.settings.duration;
    rtk_text_free(&content);
    rtk_config_free(&config);
    return follows;
}

bool rtk_config_add_input(rtk_config *config, const char *text, rtk_error *err) {
    if (text[0] != '@')
        return add_event(config, text, rtk_config_add_event, err);
    rtk_text content = {0};
    bool ok = rtk_read_text_file(text + 1, MAX_INPUT_BYTES, &content, err) &&
              rtk_config_add_input_lines(config, text + 1, &content, err);
    rtk_text_free(&content);
    return ok;
}

#include "replay/run/cue.h"

#include "replay/os/os.h"
#include "sim/base/names.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_INPUT_BYTES = 256 << 20 };

static bool parse_place(const char *text, rtk_input *input) {
    char *middle, *end;
    input->x = strtod(text, &middle);
    const char *second = middle + strspn(middle, " ,");
    input->y = strtod(second, &end);
    return middle != text && end != second && !end[strspn(end, " ")] && isfinite(input->x) &&
           isfinite(input->y);
}

static bool parse_code(const char *text, rtk_input *input) {
    size_t length = strcspn(text, " ");
    snprintf(input->code, sizeof input->code, "%.*s", (int)length, text);
    return length > 0 && length < sizeof input->code && !text[length + strspn(text + length, " ")];
}

bool rtk_cue_parse(const char *text, rtk_cue *cue, rtk_error *err) {
    *cue = (rtk_cue){0};
    char *rest, word[32];
    double seconds = strtod(text, &rest);
    bool timed = rest != text && rtk_time_from_seconds(seconds, &cue->at);
    rest += *rest == 's';
    rest += strspn(rest, " ");
    size_t length = strcspn(rest, " ");
    snprintf(word, sizeof word, "%.*s", (int)length, rest);
    rest += length + strspn(rest + length, " ");

    int type = rtk_name_index(word, rtk_input_names);
    rtk_guess guess = rtk_guess_among(word, rtk_input_names);
    if (timed && type < 0 && guess.best)
        return rtk_fail(err, "unknown event '%s' in \"%s\"%s", word, text,
                        rtk_guess_hint(guess).text);
    if (!timed || type < 0 || !(type <= RTK_PRESS ? parse_code : parse_place)(rest, &cue->input))
        return rtk_fail(err,
                        "cannot read the input \"%s\"; write it like \"0.5 press Enter\" or \"1 "
                        "pointerdown 440 180\"",
                        text);
    cue->input.type = (rtk_input_type)type;
    return true;
}

void rtk_cue_write(rtk_text *out, const rtk_cue *cue) {
    const rtk_input *input = &cue->input;
    rtk_text_printf(out, "%s %s ", rtk_number_text(rtk_seconds(cue->at)).text,
                    rtk_input_names[input->type]);
    if (input->type <= RTK_PRESS)
        rtk_text_put(out, input->code);
    else
        rtk_text_printf(out, "%s %s", rtk_number_text(input->x).text,
                        rtk_number_text(input->y).text);
}

static bool add_event(rtk_script *script, const char *text, rtk_error *err) {
    rtk_cue cue;
    return rtk_cue_parse(text, &cue, err) &&
           (rtk_script_add_cue(script, cue) || rtk_fail_memory(err));
}

static bool add_line(rtk_script *script, char *line, rtk_error *err) {
    for (char *tab = line; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    line += strspn(line, " ");
    for (size_t length = strlen(line); length && line[length - 1] == ' ';)
        line[--length] = '\0';
    if (rtk_same_word(line, RTK_TRACE_DURATION_LINE))
        script->settings.duration = 0;
    else if (*line && *line != '#')
        return add_event(script, line, err);
    return true;
}

static bool add_lines(rtk_script *script, const char *path, rtk_text *content, rtk_error *err) {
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
        if (!add_line(script, line, &cause))
            return rtk_fail_at(err, path, number, "%s", cause.message);
    }
    return true;
}

bool rtk_script_add_input(rtk_script *script, const char *text, rtk_error *err) {
    if (text[0] != '@')
        return add_event(script, text, err);
    rtk_text content = {0};
    bool ok = rtk_read_text_file(text + 1, MAX_INPUT_BYTES, &content, err) &&
              add_lines(script, text + 1, &content, err);
    rtk_text_free(&content);
    return ok;
}

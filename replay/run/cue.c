#include "replay/run/cue.h"

#include "sim/base/names.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

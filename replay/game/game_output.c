#include "replay/game/game_output.h"

#include "sim/base/vector.h"

#include <ctype.h>
#include <string.h>

enum { MOST_ECHOED = 200, TAIL_LINES = 12, LONGEST_WAITING = 1 << 20 };
static const rtk_time LONG_SILENCE = RTK_SECOND;

static void echo_line(rtk_game_output *output, rtk_game_output_stream *stream) {
    const char *line = stream->tail + stream->kept - stream->unsaid;
    if (output->lines++ < MOST_ECHOED)
        rtk_note(output->listener, "%s%.*s", output->echo, (int)stream->unsaid, line);
    else
        rtk_note(output->listener, "%s(the rest of what the game prints is dropped)", output->echo);
    if (output->lines > MOST_ECHOED)
        output->echo = NULL;
    stream->unsaid = 0;
}

static void keep(rtk_game_output_stream *stream, const char *bytes, size_t length) {
    size_t added = RTK_MIN(length, sizeof stream->tail);
    size_t old = RTK_MIN(stream->kept, sizeof stream->tail - added);
    memmove(stream->tail, stream->tail + stream->kept - old, old);
    memcpy(stream->tail + old, bytes + length - added, added);
    stream->kept = old + added;
}

/* A burst ends after a long silence. What is printed before the first frame is in no burst. */
static bool burst_is_over(const rtk_game_output_stream *stream, rtk_time now) {
    return !stream->burst_end || now - stream->burst_end > LONG_SILENCE;
}

static void take(rtk_game_output *output, rtk_game_output_stream *stream, const char *bytes,
                 size_t length) {
    stream->burst = length + (burst_is_over(stream, output->now) ? 0 : stream->burst);
    stream->burst_end = output->now;
    while (output->echo && length) {
        size_t room = RTK_MIN(length, sizeof stream->tail - stream->unsaid);
        const char *end = memchr(bytes, '\n', room);
        size_t size = end ? (size_t)(end - bytes) : room;
        keep(stream, bytes, size);
        stream->unsaid += size;
        if (end || stream->unsaid == sizeof stream->tail)
            echo_line(output, stream);
        keep(stream, "\n", end != NULL);
        size += end != NULL;
        bytes += size, length -= size;
    }
    keep(stream, bytes, length);
}

/* Passes on the first `length` bytes of those that wait. */
static void mask(rtk_game_output *output, rtk_game_output_stream *stream, size_t length) {
    rtk_text *waiting = &stream->unmasked, room = {0};
    if (!length)
        return;
    rtk_words shown =
        rtk_mask_words(output->masks, (rtk_words){waiting->items, length}, RTK_MESSAGE, &room);
    take(output, stream, shown.at, shown.length);
    rtk_text_free(&room);
    memmove(waiting->items, waiting->items + length, waiting->count - length);
    rtk_text_truncate(waiting, waiting->count - length);
}

void rtk_game_output_hear(void *user, bool is_error, const char *bytes, size_t length) {
    rtk_game_output *output = user;
    rtk_game_output_stream *stream = is_error ? &output->errors : &output->standard;
    rtk_text *waiting = &stream->unmasked;
    size_t before = waiting->count;
    rtk_text_add(waiting, bytes, length);
    size_t end = waiting->count;
    while (end > before && waiting->items[end - 1] != '\n')
        end--;
    if (end > before)
        mask(output, stream, end);
    else if (waiting->count > LONGEST_WAITING)
        mask(output, stream, waiting->count);
}

static void mask_the_rest(rtk_game_output *output) {
    mask(output, &output->standard, output->standard.unmasked.count);
    mask(output, &output->errors, output->errors.unmasked.count);
}

void rtk_game_output_free(rtk_game_output *output) {
    rtk_text_free(&output->standard.unmasked);
    rtk_text_free(&output->errors.unmasked);
}

void rtk_game_output_flush(rtk_game_output *output) {
    mask_the_rest(output);
    if (output->echo && output->standard.unsaid)
        echo_line(output, &output->standard);
    if (output->echo && output->errors.unsaid)
        echo_line(output, &output->errors);
}

void rtk_game_output_explain(rtk_game_output *output, const rtk_program *program, rtk_error *err) {
    mask_the_rest(output);
    const rtk_game_output_stream *stream =
        output->errors.kept ? &output->errors : &output->standard;
    const char *end = stream->tail + stream->kept;
    while (end > stream->tail && end[-1] == '\n')
        end--;
    const char *start = end;
    for (int lines = 1; start > stream->tail; start--) {
        if (start[-1] == '\n' && lines++ == TAIL_LINES)
            break;
    }
    rtk_program_suggest_folder(program, start, (size_t)(end - start), err);
    if (start < end)
        rtk_error_append(err, "; the last that it printed:");
    while (start < end) {
        const char *stop = memchr(start, '\n', (size_t)(end - start));
        rtk_error_append(err, "\n    %.*s", (int)((stop ? stop : end) - start), start);
        start = stop ? stop + 1 : end;
    }
}

static void keep_last_burst(rtk_game_output_stream *stream, rtk_time now) {
    size_t length = burst_is_over(stream, now) ? 0 : RTK_MIN(stream->burst, stream->kept);
    memmove(stream->tail, stream->tail + stream->kept - length, length);
    stream->kept = length;
}

void rtk_game_output_last_words(rtk_game_output *output, const rtk_program *program,
                                rtk_error *err) {
    mask_the_rest(output);
    rtk_game_output last = *output;
    keep_last_burst(&last.standard, last.now);
    keep_last_burst(&last.errors, last.now);
    rtk_game_output_explain(&last, program, err);
}

/* In any letter case, and also at the end of a longer word, as in KeyError. */
static bool mentions(const char *text, const char *word) {
    for (; *text; text++) {
        size_t i = 0;
        while (word[i] && tolower((unsigned char)text[i]) == word[i])
            i++;
        if (!word[i] && !isalpha((unsigned char)text[i]))
            return true;
    }
    return false;
}

/* A trace is known by its rows too, as the kept output may have lost its heading. One for the
 * game's own call to exit is no crash. */
bool rtk_has_stack_trace(const char *last_words) {
    return (mentions(last_words, "traceback") || strstr(last_words, "\", line ") ||
            strstr(last_words, ": in function ")) &&
           !mentions(last_words, "systemexit");
}

bool rtk_tells_of_error(const char *last_words) {
    return mentions(last_words, "error") || mentions(last_words, "exception");
}

#include "replay/game/game_output.h"

#include "sim/base/vector.h"

#include <string.h>

enum { MOST_ECHOED = 200, TAIL_LINES = 12 };

static void echo_line(rtk_chatter *chatter, rtk_chatter_stream *stream) {
    const char *line = stream->tail + stream->kept - stream->unsaid;
    if (chatter->lines++ < MOST_ECHOED)
        rtk_note(chatter->listener, "%s%.*s", chatter->echo, (int)stream->unsaid, line);
    else
        rtk_note(chatter->listener, "%s(the rest of what the game prints is dropped)",
                 chatter->echo);
    if (chatter->lines > MOST_ECHOED)
        chatter->echo = NULL;
    stream->unsaid = 0;
}

static void keep(rtk_chatter_stream *stream, const char *bytes, size_t length) {
    size_t added = RTK_MIN(length, sizeof stream->tail);
    size_t old = RTK_MIN(stream->kept, sizeof stream->tail - added);
    memmove(stream->tail, stream->tail + stream->kept - old, old);
    memcpy(stream->tail + old, bytes + length - added, added);
    stream->kept = old + added;
}

void rtk_chatter_hear(void *user, bool is_error, const char *bytes, size_t length) {
    rtk_chatter *chatter = user;
    rtk_chatter_stream *stream = is_error ? &chatter->errors : &chatter->output;
    while (chatter->echo && length) {
        size_t room = RTK_MIN(length, sizeof stream->tail - stream->unsaid);
        const char *end = memchr(bytes, '\n', room);
        size_t size = end ? (size_t)(end - bytes) : room;
        keep(stream, bytes, size);
        stream->unsaid += size;
        if (end || stream->unsaid == sizeof stream->tail)
            echo_line(chatter, stream);
        keep(stream, "\n", end != NULL);
        size += end != NULL;
        bytes += size, length -= size;
    }
    keep(stream, bytes, length);
}

void rtk_chatter_flush(rtk_chatter *chatter) {
    if (chatter->echo && chatter->output.unsaid)
        echo_line(chatter, &chatter->output);
    if (chatter->echo && chatter->errors.unsaid)
        echo_line(chatter, &chatter->errors);
}

void rtk_chatter_append_tail(const rtk_chatter *chatter, rtk_error *err) {
    const rtk_chatter_stream *stream = chatter->errors.kept ? &chatter->errors : &chatter->output;
    const char *end = stream->tail + stream->kept;
    while (end > stream->tail && end[-1] == '\n')
        end--;
    const char *start = end;
    for (int lines = 1; start > stream->tail; start--) {
        if (start[-1] == '\n' && lines++ == TAIL_LINES)
            break;
    }
    if (start < end)
        rtk_error_append(err, "; the last that it printed:");
    while (start < end) {
        const char *stop = memchr(start, '\n', (size_t)(end - start));
        rtk_error_append(err, "\n    %.*s", (int)((stop ? stop : end) - start), start);
        start = stop ? stop + 1 : end;
    }
}

#include "replay/input/session.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define WORD "hash "

void rtk_session_write_tick(FILE *stream, const rtk_saved_tick *saved) {
    fprintf(stream, WORD "%" PRId64 " %" PRId64 " %016" PRIx64 "\n", saved->tick, saved->wall,
            saved->hash);
}

bool rtk_is_session_line(const char *line) {
    size_t i = 0;
    while (WORD[i] && tolower((unsigned char)line[i]) == WORD[i])
        i++;
    return !WORD[i];
}

bool rtk_session_add_line(rtk_config *config, const char *line, rtk_error *err) {
    char *digits, *end;
    rtk_saved_tick saved = {.tick = strtoll(line + strlen(WORD), &digits, 10)};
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

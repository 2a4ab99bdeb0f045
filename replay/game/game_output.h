/* What a game prints: the end of it is kept for messages, and the start may be passed on. */
#pragma once

#include "replay/game/engine.h"
#include "replay/game/masks.h"

typedef struct rtk_game_output_stream {
    char tail[1200];
    size_t kept, unsaid; /* The last `unsaid` bytes are a line that is not finished. */
    size_t burst;        /* How many were printed with no long silence between them, */
    rtk_time burst_end;  /* and when the last was. */
    rtk_text unmasked;   /* It waits for the end of its line, as a secret may come in pieces. */
} rtk_game_output_stream;

typedef struct rtk_game_output {
    const rtk_listener *listener;
    const char *echo; /* See rtk_run_spec. */
    rtk_time now;     /* The end of the frame that is being played. */
    const rtk_masks *masks;
    size_t lines;
    rtk_game_output_stream standard, errors;
} rtk_game_output;

/* An rtk_command's `printed`, with an rtk_game_output as its `user`. */
void rtk_game_output_hear(void *user, bool is_error, const char *bytes, size_t length);
void rtk_game_output_flush(rtk_game_output *output);
void rtk_game_output_free(rtk_game_output *output);
/* For a game that failed: appends the last lines of standard error, or of standard output if there
 * were none, and what they suggest. */
void rtk_game_output_explain(rtk_game_output *output, const rtk_program *program, rtk_error *err);
/* For a game that quit: the same, of only what it printed as it ended. */
void rtk_game_output_last_words(rtk_game_output *output, const rtk_program *program,
                                rtk_error *err);

bool rtk_has_stack_trace(const char *last_words);
bool rtk_tells_of_error(const char *last_words);

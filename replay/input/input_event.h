/* Input events as text: "0.5 press Enter", "1 pointerdown 440 180". */
#pragma once

#include "sim/config.h"

#include <stdio.h>

/* The message quotes the text, and names no place. */
bool rtk_input_event_parse(const char *text, rtk_input_event *event, rtk_error *err);
void rtk_input_event_write(rtk_text *out, const rtk_input_event *event); /* Reads back exactly. */
/* As a line of the game protocol, with its line feed. */
void rtk_input_write_order(rtk_text *out, const rtk_input *input);

/* Fails unless it is the web's code for a key. A scenario may also have codes of its own. */
bool rtk_check_key_code(const char *code, rtk_error *err);

/* A line of an input file that sets the scenario's own duration aside. */
#define RTK_LOG_DURATION_LINE "duration trace"
/* One that drops the timed events so far, such as the scenario's, and the start of one for the
 * seed. */
#define RTK_ONLY_INPUT_LINE "input only"
#define RTK_SEED_WORD "seed "

/* A line with a tick's hash, which a live session saves for its replay to check. */
void rtk_saved_tick_write(FILE *stream, const rtk_saved_tick *saved);

/* Adds one event, or for "@FILE", the event on each line of that file. */
bool rtk_config_add_input(rtk_config *config, const char *text, rtk_error *err);
/* For a file that has been read. It spoils `content`. */
bool rtk_config_add_input_lines(rtk_config *config, const char *path, rtk_text *content,
                                rtk_error *err);
/* Whether that file has the line `duration trace`, as a session's has: its times are a log's. */
bool rtk_input_follows_log(const char *path);

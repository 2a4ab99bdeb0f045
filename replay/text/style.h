/* Pieces that every report for people is made of. */
#pragma once

#include "sim/base/text.h"
#include "sim/base/time.h"
#include "sim/value.h"

typedef struct rtk_style {
    bool colour;
    bool terminal;     /* There is room for a plot. */
    bool no_commands;  /* Suggest none: a pacing has no name that a command could take. */
    const char *flags; /* What a suggested command must repeat to mean the same runs; or NULL. */
} rtk_style;

typedef enum rtk_ink { RTK_INK_GOOD, RTK_INK_BAD, RTK_INK_STRONG, RTK_INK_FAINT } rtk_ink;

/* Users' text, with control characters and broken UTF-8 spelt out. */
void rtk_write_plain(rtk_text *out, const char *text);
void rtk_write_lines(rtk_text *out, const char *text); /* The same, as whole lines. */
void rtk_write_inked(rtk_text *out, const rtk_style *style, rtk_ink ink, const char *text);
void rtk_write_shell_word(rtk_text *out, const char *word); /* Quoted only if it must be. */
/* The same for a path that is an operand, and must not be taken for a flag. */
void rtk_write_shell_path(rtk_text *out, const char *path);
/* With `%`, the bytes of `special` and all but printable ASCII as %XX. */
void rtk_write_percent_encoded(rtk_text *out, const char *text, const char *special);

rtk_digits rtk_time_text(rtk_time time);                    /* "1.5 s", "38 ms" */
rtk_digits rtk_count_text(int64_t count, const char *noun); /* "1 tick", "1,800 ticks" */

/* ---- Two numbers and their gap, printed so that the gap is their difference as they stand ---- */

typedef struct rtk_pair_text {
    rtk_digits first, second, gap;
} rtk_pair_text;

/* With enough digits for four of the gap's. Both numbers are finite. */
rtk_pair_text rtk_pair_text_of(double first, double second);

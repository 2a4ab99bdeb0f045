/* The words of a golden, for the files that read its lines. */
#pragma once

#include "replay/golden/golden.h"

#define RTK_GOLDEN_REMEDY "; restore it from version control, or delete it and run 'retick record'"

/* After the first error it takes nothing more, so a grammar checks only once. */
typedef struct rtk_golden_parser {
    const char *at; /* Every line ends in a line feed, and the text in a zero. */
    const char *path;
    int64_t line;
    rtk_text word;
    size_t shared_marks; /* So far: they take memory, and no room in the file. */
    bool failed;
    rtk_error *err;
} rtk_golden_parser;

/* Both are false once anything has failed. */
bool rtk_require(rtk_golden_parser *p, bool condition, const char *wanted);
bool rtk_allocated(rtk_golden_parser *p, bool ok);

bool rtk_scan(rtk_golden_parser *p, const char *key);     /* If it comes next. */
void rtk_scan_key(rtk_golden_parser *p, const char *key); /* It must. */
void rtk_scan_line_end(rtk_golden_parser *p);
const char *rtk_scan_word(rtk_golden_parser *p); /* It lasts until the next. */
char *rtk_scan_copy(rtk_golden_parser *p);       /* A word, for the caller to free. */
int64_t rtk_scan_number(rtk_golden_parser *p, int64_t least, int64_t most);
uint64_t rtk_scan_digits(rtk_golden_parser *p, int count); /* Of base 85. */
uint64_t rtk_scan_hash(rtk_golden_parser *p);

/* ---- The grammar ---- */

void rtk_golden_read_body(rtk_golden_parser *p, rtk_golden *golden); /* Its `version` is set. */
void rtk_golden_read_sources(rtk_golden_parser *p, rtk_golden *golden);
void rtk_golden_read_hashes(rtk_golden_parser *p, rtk_golden *golden); /* Format 2's second half. */

#include "replay/golden/parser.h"

#include <ctype.h>
#include <stdlib.h>

bool rtk_require(rtk_golden_parser *p, bool condition, const char *wanted) {
    if (!condition && !p->failed) {
        rtk_error_set_at(p->err, p->path, p->line, "damaged golden: expected %s" RTK_GOLDEN_REMEDY,
                         wanted);
        p->failed = true;
    }
    return !p->failed;
}

bool rtk_allocated(rtk_golden_parser *p, bool ok) {
    if (!ok && !p->failed)
        p->failed = !rtk_fail_memory(p->err);
    return !p->failed;
}

static char read_escape(const char **cursor) {
    const char *at = (*cursor)++;
    if (at[0] == 'x' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
        *cursor += 2;
        return (char)strtol((char[]){at[1], at[2], 0}, NULL, 16);
    }
    return *at == 'n' ? '\n' : *at;
}

bool rtk_read_word(const char **cursor, rtk_text *word) {
    const char *at = *cursor;
    rtk_text_truncate(word, 0);
    if (*at != '"') {
        *cursor += strcspn(at, " \n");
        rtk_text_add(word, at, (size_t)(*cursor - at));
        return true;
    }
    for (at++; *at != '"';) {
        char letter = *at++;
        if (!letter || letter == '\n' || (letter == '\\' && !*at))
            return false;
        if (letter == '\\')
            letter = read_escape(&at);
        rtk_text_add(word, &letter, 1);
    }
    *cursor = at + 1;
    return true;
}

static void skip_space(rtk_golden_parser *p) {
    p->at += *p->at == ' ';
}

const char *rtk_scan_word(rtk_golden_parser *p) {
    if (p->failed || !rtk_require(p, rtk_read_word(&p->at, &p->word), "a closing quote") ||
        !rtk_allocated(p, !p->word.failed))
        return "";
    skip_space(p);
    return rtk_text_string(&p->word);
}

char *rtk_scan_copy(rtk_golden_parser *p) {
    char *copy = rtk_copy(rtk_scan_word(p));
    rtk_allocated(p, copy != NULL);
    return copy;
}

bool rtk_scan(rtk_golden_parser *p, const char *key) {
    size_t length = strlen(key);
    if (p->failed || !rtk_starts_with(p->at, key) ||
        (p->at[length] != ' ' && p->at[length] != '\n'))
        return false;
    p->at += length;
    skip_space(p);
    return true;
}

void rtk_scan_key(rtk_golden_parser *p, const char *key) {
    rtk_require(p, rtk_scan(p, key), key);
}

void rtk_scan_line_end(rtk_golden_parser *p) {
    rtk_require(p, *p->at == '\n', "the end of the line");
    for (; !p->failed && *p->at == '\n'; p->at++)
        p->line++;
}

int64_t rtk_scan_number(rtk_golden_parser *p, int64_t least, int64_t most) {
    const char *digits = rtk_scan_word(p);
    char *end;
    int64_t value = strtoll(digits, &end, 10);
    bool good = end != digits && !*end && value >= least && value <= most;
    return rtk_require(p, good, "a number in range") ? value : least;
}

uint64_t rtk_scan_digits(rtk_golden_parser *p, int count) {
    uint64_t value = 0;
    for (int i = 0; i < count; i++, p->at++) {
        const char *digit = *p->at ? strchr(rtk_base85, *p->at) : NULL;
        if (!rtk_require(p, digit != NULL, "a hash"))
            return 0;
        value = value * 85 + (uint64_t)(digit - rtk_base85);
    }
    return value;
}

uint64_t rtk_scan_hash(rtk_golden_parser *p) {
    return rtk_scan_digits(p, RTK_HASH_DIGITS);
}

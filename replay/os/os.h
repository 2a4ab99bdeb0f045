/* Files, paths and the terminal. All calls beyond ISO C are made in this folder. */
#pragma once

#include "sim/base/text.h"

#include <stdio.h>

/* Reads a whole file of at most `limit` bytes into `content`, which the caller frees either way. */
bool rtk_read_file(const char *path, size_t limit, rtk_text *content, rtk_error *err);
/* The same for text: UTF-16 with a BOM becomes UTF-8, and any BOM is left out. */
bool rtk_read_text_file(const char *path, size_t limit, rtk_text *content, rtk_error *err);

/* A file that appears whole or not at all, even if the process is killed. */
typedef struct rtk_new_file {
    FILE *stream; /* Write here. Errors show at the commit. */
    char *path, *draft;
    bool direct;
} rtk_new_file;

bool rtk_new_file_open(rtk_new_file *file, const char *path, rtk_error *err);
bool rtk_new_file_commit(rtk_new_file *file, rtk_error *err); /* Closes it either way. */
void rtk_new_file_discard(rtk_new_file *file);                /* Harmless after a commit. */
/* All three at once. A `failed` text is an error. */
bool rtk_write_file(const char *path, const rtk_text *content, rtk_error *err);

/* Keeps other processes that ask for the same out, until the unlock. The lock is on the file's
 * folder, as the file itself may be replaced or not exist yet. Returns -1 on failure. */
int rtk_lock_file(const char *path, rtk_error *err);
void rtk_unlock_file(int lock);

bool rtk_file_exists(const char *path);
bool rtk_is_folder(const char *path);
bool rtk_is_plain_file(const char *path); /* No folder, device or pipe. */
/* Fails for a link that leads nowhere: writing there would replace the link. */
bool rtk_refuse_broken_link(const char *path, rtk_error *err);
bool rtk_same_file(const char *a, const char *b);
bool rtk_make_folder(const char *path, rtk_error *err); /* With its parents. It may exist. */
bool rtk_allow_running(const char *path, rtk_error *err);
/* The names in a folder, sorted, without those that start with a dot. */
bool rtk_list_folder(const char *path, rtk_strings *names, rtk_error *err);

/* These return a string for the caller to free, or NULL if memory runs out. */
char *rtk_path_join(const char *folder, const char *path); /* An absolute `path` stands alone. */
char *rtk_path_folder(const char *path);                   /* "." if it names none. */
char *rtk_path_beside(const char *file, const char *path); /* `path`, from the folder of `file`. */
/* Likewise, but as a person would write it: "src/a.js", and not "dist/../src/a.js". */
char *rtk_path_straight_beside(const char *file, const char *path);
char *rtk_path_stem(const char *path); /* "jump" for "games/jump.lua". */
/* These also fail, with NULL, if a path does not exist. */
char *rtk_path_resolve(const char *path); /* Absolute, with no links or dots. */
char *rtk_path_relative(const char *path, const char *folder);

const char *rtk_path_name(const char *path);              /* What follows the last separator. */
bool rtk_is_within(const char *path, const char *folder); /* Or is it. Both are absolute. */

/* Call it first in `main`. Writing to a closed standard stream, or past a cap on the size of files,
 * then fails like any other write. */
void rtk_guard_writes(void);

/* From now on the first Ctrl-C or SIGTERM is only noted. A second one ends the process. */
void rtk_catch_interrupt(void);
bool rtk_was_interrupted(void);

bool rtk_is_terminal(FILE *stream);
char *const *rtk_environment(void); /* "NAME=value", ended by NULL. */
int rtk_core_count(void);
double rtk_stopwatch(void); /* Seconds since some fixed instant. */

/* Loads a shared library for good, and finds `name` in it. NULL, with the cause, on failure. */
const void *rtk_library_symbol(const char *path, const char *name, rtk_error *err);

/* Gives this thread the C locale, as a program that links the library may have chosen one that
 * writes 1.5 as 1,5. Returns what rtk_locale_restore needs to undo that. */
void *rtk_locale_pin(void);
void rtk_locale_restore(void *before);

/* ---- UTF-16 into UTF-8, a piece at a time. Only a BOM says what a file's encoding is ---- */

typedef struct rtk_utf16 rtk_utf16;

bool rtk_has_utf16_bom(const char *bytes, size_t length);
size_t rtk_utf8_bom_length(const char *bytes, size_t length); /* 3 or 0. */

rtk_utf16 *rtk_utf16_open(const char *path, rtk_error *err); /* `path` names it in messages. */
/* Appends what it can of `raw` to `text`, without the BOM. Half a character stays in `raw`. */
bool rtk_utf16_decode(rtk_utf16 *decoder, rtk_text *raw, rtk_text *text, rtk_error *err);
void rtk_utf16_close(rtk_utf16 *decoder); /* Accepts NULL. */

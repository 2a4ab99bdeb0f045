/* A game that runs in a process of its own, as a subject. The manual is docs/games.md. */
#pragma once

#include "replay/game/engine.h"

/* If the subject is a game or names one, sets it up to run that. Call it once its config is whole,
 * and rtk_game_release afterwards, either way. */
bool rtk_game_adopt(rtk_subject *subject, rtk_error *err);
void rtk_game_release(rtk_subject *subject);

/* The subject's path as a file or a folder: without the query of "index.html?level=2". */
const char *rtk_subject_file(const rtk_subject *subject);

/* ---- Finding a game's main file, and so its adapter ---- */

/* Where the query starts in an address such as "index.html?level=2"; NULL in any other path. */
const char *rtk_query_in(const char *path);
/* Whether `path` is a game itself, and so has no config to describe. */
bool rtk_is_game(const char *path);
/* Whether `path` has the name of the main file of an engine that runs whole folders. */
bool rtk_stands_for_folder(const char *path);
bool rtk_names_entry(const char *path); /* The same, of any engine. */

/* Sets the program's `adapter`, `entry` and `packed`, from a game's file or folder. */
bool rtk_find_entry(rtk_program *program, const char *path, rtk_error *err);

/* For a file or a folder in which no game was found. If it is, or is part of, a kind of project
 * that retick cannot play as it is, this fails with what would work. Otherwise it leaves `err`
 * alone. */
bool rtk_refuse_unplayable(const char *path, rtk_error *err);

/* ---- To tell apart engines that share a kind of file, by the `signs` of their manifests ---- */

/* Adds the text of `entry`, and of the files with `suffix` below its folder that it leads to, by
 * lines that hold "import". */
bool rtk_read_with_imports(const char *entry, const char *suffix, rtk_text *source, rtk_error *err);

size_t rtk_count_signs(const rtk_adapter *adapter, const char *source);

/* Finds a game's main file, and so its adapter, as the manifests say. */
#pragma once

#include "replay/game/engine.h"

/* Where the query starts in an address such as "index.html?level=2"; NULL in any other path. */
const char *rtk_query_in(const char *path);
/* Whether `path` is a game itself, and so has no config to describe. */
bool rtk_is_game(const char *path);
/* Whether `path` has the name of the main file of an engine that runs whole folders. */
bool rtk_stands_for_folder(const char *path);
bool rtk_names_entry(const char *path); /* The same, of any engine. */

/* Sets the program's `adapter`, `entry` and `packed`, from a game's file or folder. */
bool rtk_find_entry(rtk_program *program, const char *path, rtk_error *err);

/* The program that makes a project ready, once for each command, and starts Godot for each run.
 * In $RETICK_PREPARED it leaves:
 *     godot     the path of the engine
 *     probes    the list of runtimes/gdscript/script.h
 *     game/     the project as it is played: links to the user's files and to their import, beside
 *               the scripts that have been rewritten and, in .retick/, the adapter's own */
#pragma once

#include "adapters/runtimes/gdscript/script.h"
#include "adapters/runtimes/native/link/link.h"

/* ---- files.c. Each gives up if it fails ---- */

/* The program is short-lived, so paths and texts are not freed. */
RTK_PRINTF(1, 2) __attribute__((returns_nonnull)) char *text_of(const char *format, ...);
__attribute__((returns_nonnull)) const char *from_retick(const char *variable);

/* Paths from the folder, in order. A folder that Godot does not look into is one entry. */
rtk_strings list_project(const char *folder);
rtk_text read_bytes(const char *path); /* Empty if there is no such file. */
const char *read_text(const char *path);
void write_bytes(const char *path, const char *bytes, size_t length); /* With its folders. */
void write_text(const char *path, const char *text);
void link_file(const char *path, const char *target);
void remove_tree(const char *path);
bool exists(const char *path);
bool is_plain_file(const char *path);
bool has_suffix(const char *path, const char *const *suffixes); /* Ended by NULL. */

/* ---- engine.c ---- */

typedef struct engine {
    const char *path, *version;
    int minor;
} engine;

engine find_engine(void);
/* Runs a program to its end, and returns all that it printed. */
const char *output_of(const char *const *words);

/* ---- project.c ---- */

typedef struct project {
    const char *folder;
    rtk_strings files;
} project;

void refuse_other_kinds(const project *game, const char *settings_file);
bool is_source(const char *file); /* A script, the settings, or a scene or resource in text. */
bool is_named_in_sources(const project *game, const char *name);
bool is_empty_c_sharp(const char *path);

/* ---- import.c ---- */

/* The folder with what Godot's import adds to the project, or NULL if it needs none. */
const char *import_project(const project *game, engine godot);

/* ---- stand_ins.c ---- */

/* Sends what a script asks of the window, the mouse and the dice to the adapter instead. */
void add_stand_ins(gd_script *script);

/* ---- sources.c ---- */

typedef struct findings {
    probe_list probes;
    rtk_text facts; /* For scripts/facts.gd, which describes them. */
} findings;

/* The new text of a script, scene or resource, or NULL if it stays as it is. */
const char *rewrite_file(const char *folder, const char *file, findings *found);

/* ---- spellings.c ---- */

/* Links each path that a source spells in another letter case than its file has. */
void link_other_spellings(const project *game, const char *played);

/* ---- prepare.c ---- */

void prepare(const char *adapter, const char *folder);

/* Knows each engine: how its games are recognised, and how they are started. */
#pragma once

#include "replay/os/process.h"
#include "replay/run/subject.h"

typedef struct rtk_engine rtk_engine;

typedef struct rtk_program {
    const rtk_engine *engine; /* NULL for a `command`, which speaks the protocol itself. */
    char *runner;             /* The interpreter, or the command's first word. */
    char *game;               /* Absolute. NULL for a command. */
    char *entry;              /* The game's main file, from the current folder. Likewise. */
    char *folder;             /* Where it runs. */
} rtk_program;

/* The caller frees `program` either way. */
bool rtk_program_find(rtk_program *program, const rtk_subject *subject, rtk_error *err);
void rtk_program_free(rtk_program *program);

/* Unpacks the adapter, makes an empty home, and starts the game. `command` has its callbacks set.
 */
bool rtk_program_start(const rtk_program *program, const rtk_script *script, rtk_process *process,
                       rtk_command command, rtk_error *err);

/* ---- Shared by engine.c and launch.c ---- */

struct rtk_engine {
    const char *prefix;          /* Of its adapter's files. */
    const char *suffixes[3];     /* Of its games. */
    const char *entry;           /* The file that makes a folder one of its games. */
    const char *script;          /* The adapter's main file; NULL if the engine takes a folder. */
    const char *runner, *module; /* The usual interpreter, and what that must be able to import. */
    const char *install;
    const char *environment[6];
};

typedef struct rtk_asset {
    const char *name, *text;
} rtk_asset;

extern const rtk_asset rtk_adapter_files[]; /* Made by the build, and ended by a zeroed one. */

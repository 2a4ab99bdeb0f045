/* Finds the adapter and the program for a game, as the manifests say, and starts it. */
#pragma once

#include "replay/game/adapter.h"
#include "replay/os/process.h"
#include "replay/run/subject.h"

typedef struct rtk_program {
    const rtk_adapter *adapter; /* NULL for a `command`, which speaks the protocol itself. */
    char *runner;               /* The interpreter, or the command's first word. */
    char *game;                 /* Absolute. NULL for a command. */
    char *entry;                /* The game's main file, from the current folder. Likewise. */
    char *query;                /* What followed its name, from the "?" or "#" on; or NULL. */
    char *folder;               /* Where it runs. */
    bool packed;                /* `entry` is an archive or a compiled program, not source. */
    bool in_window;             /* A person plays it. */
    rtk_process *preparation;   /* It has ended, and its folder holds what it made. Or NULL. */
} rtk_program;

/* The caller frees `program` either way. */
bool rtk_program_find(rtk_program *program, const rtk_subject *subject, rtk_error *err);
void rtk_program_free(rtk_program *program);

/* For `rtk_program_find`. `interpreter` is the side-car's, or NULL. */
bool rtk_program_prepare(rtk_program *program, const rtk_subject *subject, const char *interpreter,
                         rtk_error *err);

/* If a game that failed has quoted a path that it would find from a folder nearby, says so. */
void rtk_program_suggest_folder(const rtk_program *program, const char *printed, size_t length,
                                rtk_error *err);

/* Unpacks the adapter, makes an empty home, and starts the game. `command` has its callbacks set.
 */
bool rtk_program_start(const rtk_program *program, const rtk_config *config, rtk_process *process,
                       rtk_command command, rtk_error *err);

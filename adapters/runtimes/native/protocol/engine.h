/* What an engine tells the runtime. */
#pragma once

#include "adapters/runtimes/native/devices/devices.h"

struct type;

/* Lists end with NULL. Only `open` must be given. */
typedef struct engine {
    /* Hooks the engine, if the game has it. True if the game then gets input. */
    bool (*open)(void);
    const char *const *landmarks;    /* Functions in the folders that hold the engine's source. */
    const char *const *files;        /* Patterns for those of its files that lie elsewhere. */
    const char *const *key_prefixes; /* How its constants for keys start. */
    void (*describe_type)(struct type *made, const char *scope); /* See fields.h. */
} engine;

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Call it before the game's own code runs. */
void conversation_start(const engine *const *engines);

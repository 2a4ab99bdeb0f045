/* The built-in adapters. The build makes this table from adapters/, with read_manifests.cmake. The
 * members are the keys of a manifest, which docs/reference/protocol.md describes. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct rtk_adapter_file {
    const char *path; /* From adapters/. */
    const unsigned char *bytes;
    size_t length;
} rtk_adapter_file;

/* A text that the manifest leaves out is NULL. A list is never NULL, and is ended by NULL. */
typedef struct rtk_adapter {
    const char *entry, *magic, *entry_mentions; /* One of the first two is set. */
    const char *const *suffixes, *const *archives, *const *signs;
    const char *const *other_entries, *const *entry_marks, *const *not_entries;
    bool takes_folder, takes_query;

    const char *program, *fallback, *install;
    const char *const *probe, *const *prepare, *const *arguments;
    const char *const *environment, *const *headless; /* "NAME=value" */

    const rtk_adapter_file *files; /* Ended by a zeroed one. */
} rtk_adapter;

extern const rtk_adapter
    rtk_adapters[]; /* By rank, those with an entry first; ended by a zeroed one. */

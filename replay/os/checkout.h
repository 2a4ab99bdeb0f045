/* A git revision's files, in a temporary folder that does not outlive this process. The
 * repository, its index and its work tree are only read. */
#pragma once

#include "replay/os/process.h"

typedef struct rtk_checkout {
    char *work_tree; /* The top of the repository. */
    char *top;       /* The same in the copy. */
    char *path;      /* The file or folder that was asked about, in the copy. */
    rtk_process *owner;
} rtk_checkout;

/* Copies `revision` of the repository that holds `path`. The caller frees it either way. */
bool rtk_checkout_make(rtk_checkout *checkout, const char *path, const char *revision,
                       rtk_error *err);
void rtk_checkout_free(rtk_checkout *checkout); /* Accepts a zeroed one. */

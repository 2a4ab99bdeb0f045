/* All that a game can change of one file, link or folder, other than its name. */
#pragma once

#include "sim/base/text.h"

#include <sys/stat.h>

typedef struct rtk_backup {
    struct stat status;
    rtk_text content;
    rtk_text attributes; /* The extended ones: each a name, a zero, a size_t and a value. */
} rtk_backup;

/* These are false, with errno set, on failure. The caller frees a backup either way. */
bool rtk_backup_take(rtk_backup *backup, const char *path);
/* In place, so that descriptors and mappings of the file see it. */
bool rtk_backup_restore(const rtk_backup *backup, const char *path);
void rtk_backup_free(rtk_backup *backup);

/* A folder's copy is empty, as is a file's without `with_content`. */
bool rtk_copy_item(const char *from, const char *to, bool with_content);

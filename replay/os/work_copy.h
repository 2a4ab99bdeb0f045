/* A folder's files, copied to a temporary one that does not outlive this process. The copy has the
 * same place under `root` as the folder has under "/", and links stand for its neighbours. */
#pragma once

#include "replay/os/process.h"

typedef struct rtk_work_copy {
    char *top, *root;
    rtk_strings files; /* The originals, resolved, of all that are real copies; nearest first. */
    rtk_process *owner;
} rtk_work_copy;

/* `top` is resolved. Links also stand for hidden folders, installed packages, and whatever is left
 * of a folder too large to be one game's. The caller frees the copy either way. */
bool rtk_work_copy_make(rtk_work_copy *copy, const char *top, rtk_error *err);
void rtk_work_copy_free(rtk_work_copy *copy); /* Accepts a zeroed one. */

/* The place of a file or a folder in the copy, and of one of the copy's outside it. Both are for
 * the caller to free, and NULL if the path leads nowhere or memory runs out. */
char *rtk_work_copy_inside(const rtk_work_copy *copy, const char *path);
char *rtk_work_copy_outside(const rtk_work_copy *copy, const char *path);

/* Runs a shell command to its end. With a `wall`, it changes nothing but what that opens. False if
 * it fails, with the first line that speaks of an error, or else its last. */
bool rtk_run_shell(const char *command, const char *folder, const rtk_wall_plan *wall,
                   rtk_error *err);

/* Not if its owner may not, even for a user who may write anything. */
bool rtk_is_writable(const char *path);

/* Waits for files to be saved, and has a job done meanwhile. */
#pragma once

#include "sim/base/error.h"

typedef struct rtk_watch rtk_watch;

rtk_watch *rtk_watch_create(rtk_error *err);
void rtk_watch_destroy(rtk_watch *watch); /* Accepts NULL. */
/* The folder's own files, and not those of its folders. One that is gone or closed is passed over.
 */
bool rtk_watch_add(rtk_watch *watch, const char *folder, rtk_error *err);

typedef struct rtk_watch_turn {
    void *user;
    void (*job)(void *user); /* In a process of its own. */
    /* For each file or folder that is written, made, moved or removed. */
    bool (*is_news)(void *user, const char *path);
} rtk_watch_turn;

/* Starts the job, and returns after the next news, once the files have come to rest. The job is
 * killed if it is not over by then. */
bool rtk_watch_wait(rtk_watch *watch, const rtk_watch_turn *turn, rtk_error *err);

/* A golden's --input flags, and the files among them. */
#pragma once

#include "replay/golden/golden.h"

/* Keeps the flags as typed, and the hash of each file. `inputs` ends with NULL, or is NULL. */
bool rtk_golden_keep_inputs(rtk_golden *golden, const char *const *inputs, rtk_error *err);
/* In the file, their paths are from the golden's folder; in memory, from the current one. */
bool rtk_golden_store_inputs(rtk_golden *golden, const char *folder);
bool rtk_golden_restore_inputs(rtk_golden *golden, const char *golden_path);

/* Whether these are the flags that were recorded, however a file's path is spelt. */
bool rtk_golden_has_inputs(const rtk_golden *golden, const char *const *inputs, size_t count);
/* Adds the path of each file that no longer reads as it did. */
bool rtk_golden_changed_inputs(const rtk_golden *golden, rtk_strings *changed, rtk_error *err);

/* Where fields stand in for a picture: which of them count, and which answers to which. */
#pragma once

#include "replay/alike/difference.h"
#include "replay/alike/mark_tape.h"

typedef struct rtk_legend_entry {
    uint64_t id;  /* Shared by a field and its counterpart. */
    double scale; /* To the old version's unit. */
    double slack;
} rtk_legend_entry;

/* One version's. A zeroed one is empty. */
typedef struct rtk_legend {
    RTK_VECTOR(rtk_legend_entry) entries;
    rtk_map by_path;
} rtk_legend;

/* `rate` is the frames in a second. False if memory runs out; the caller frees both either way. */
bool rtk_legends_make(const rtk_mark_tape *const tapes[RTK_VERSIONS], double rate,
                      rtk_legend legends[RTK_VERSIONS]);
/* NULL if the field does not count. */
const rtk_legend_entry *rtk_legend_find(const rtk_legend *legend, const char *path);
void rtk_legend_free(rtk_legend *legend);

/* The formats of logs. Another is a file in formats/, and a row in formats.c. */
#pragma once

#include "replay/pacing/logs/table.h"

typedef struct rtk_log_format {
    const char *name;
    /* One of these tells it from the others: a line near the top, or the start of a JSON text. */
    bool (*claims_line)(const rtk_table *table);
    bool (*claims_json)(rtk_span head);
    /* Starts at the top of the log. The caller checks whether the lines `failed`. */
    bool (*read)(rtk_table *table);
    bool takes_column;  /* It heeds --column, */
    bool takes_reading; /* or --kind and --unit. */
    bool idles;         /* A still screen draws no frames. */
} rtk_log_format;

extern const rtk_log_format rtk_format_capframex, rtk_format_chrome, rtk_format_csv,
    rtk_format_fraps, rtk_format_gfxinfo, rtk_format_mangohud, rtk_format_plain,
    rtk_format_presentmon, rtk_format_retick, rtk_format_surfaceflinger, rtk_format_unreal;

/* Both are NULL, with the cause in the error, if there is none. */
const rtk_log_format *rtk_format_named(const char *name, rtk_error *err);
const rtk_log_format *rtk_format_detect(rtk_table *table);

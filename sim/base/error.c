#include "sim/base/error.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static void append(rtk_error *err, const char *format, va_list arguments) {
    size_t used = strlen(err->message);
    vsnprintf(err->message + used, sizeof err->message - used, format, arguments);
}

void rtk_error_vset(rtk_error *err, const char *file, int64_t line, const char *format,
                    va_list arguments) {
    snprintf(err->file, sizeof err->file, "%s", file ? file : "");
    err->line = file ? line : 0;
    err->message[0] = '\0';
    if (err->line)
        rtk_error_append(err, "%s:%" PRId64 ": ", file, line);
    else if (file)
        rtk_error_append(err, "%s: ", file);
    append(err, format, arguments);
}

void rtk_error_set(rtk_error *err, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    rtk_error_vset(err, NULL, 0, format, arguments);
    va_end(arguments);
}

void rtk_error_set_at(rtk_error *err, const char *file, int64_t line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    rtk_error_vset(err, file, line, format, arguments);
    va_end(arguments);
}

void rtk_error_append(rtk_error *err, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append(err, format, arguments);
    va_end(arguments);
}

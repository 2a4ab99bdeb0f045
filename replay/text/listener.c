#include "replay/text/listener.h"

void rtk_note(const rtk_listener *listener, const char *format, ...) {
    if (!listener || !listener->note)
        return;
    rtk_error line;
    va_list arguments;
    va_start(arguments, format);
    rtk_error_vset(&line, NULL, 0, format, arguments);
    va_end(arguments);
    listener->note(listener->user, line.message);
}

void rtk_progress(const rtk_listener *listener, const char *task, double share) {
    if (listener && listener->progress)
        listener->progress(listener->user, task, share);
}

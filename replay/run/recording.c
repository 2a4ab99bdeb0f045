#include "replay/run/recording.h"

#include "replay/input/input_event.h"
#include "replay/pacing/logs/frame_log.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool fail_saving(const rtk_journal *file, rtk_error *err) {
    return rtk_fail_at(err, file->path, 0, "cannot write it: %s", strerror(errno));
}

static bool open_journal(rtk_journal *file, const char *name, const char *suffix, rtk_error *err) {
    file->path = rtk_format("%s%s", name, suffix);
    if (!file->path)
        return rtk_fail_memory(err);
    file->stream = fopen(file->path, "w");
    return file->stream || fail_saving(file, err);
}

static bool flush_journal(const rtk_journal *file, rtk_error *err) {
    return !file->stream || (fflush(file->stream) == 0 && !ferror(file->stream)) ||
           fail_saving(file, err);
}

static bool close_journal(rtk_journal *file, rtk_error *err) {
    bool ok = !file->stream || fclose(file->stream) == 0 || fail_saving(file, err);
    free(file->path);
    *file = (rtk_journal){0};
    return ok;
}

bool rtk_recording_open(rtk_recording *recording, const char *name, rtk_error *err) {
    if (!open_journal(&recording->frames, name, RTK_RECORDED_FRAMES, err) ||
        !open_journal(&recording->events, name, RTK_RECORDED_INPUT, err))
        return false;
    rtk_frame_log_write_title(recording->frames.stream);
    rtk_recording_add_line(recording, RTK_LOG_DURATION_LINE);
    return true;
}

void rtk_recording_add_line(rtk_recording *recording, const char *line) {
    if (recording->events.stream)
        fprintf(recording->events.stream, "%s\n", line);
}

bool rtk_recording_add_frame(rtk_recording *recording, rtk_time length, rtk_error *err) {
    if (recording->frames.stream)
        rtk_frame_log_write_frame(recording->frames.stream, length);
    return flush_journal(&recording->events, err) && flush_journal(&recording->frames, err);
}

bool rtk_recording_close(rtk_recording *recording, rtk_error *err) {
    bool ok = close_journal(&recording->events, err);
    return close_journal(&recording->frames, err) && ok;
}

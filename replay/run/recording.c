#include "replay/run/recording.h"

#include "replay/input/input_event.h"
#include "replay/os/os.h"
#include "replay/pacing/logs/frame_log.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool fail_saving(const rtk_journal *file, rtk_error *err) {
    return rtk_fail_at(err, file->path, 0, "cannot write it: %s", strerror(errno));
}

static bool open_journal(rtk_journal *file, const char *name, const char *suffix, const char *mode,
                         rtk_error *err) {
    file->path = rtk_format("%s%s", name, suffix);
    if (!file->path)
        return rtk_fail_memory(err);
    file->stream = fopen(file->path, mode);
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

enum { FILES = 2 };

/* Number 0 is the session itself. The caller frees `paths` either way. */
static bool name_files(rtk_strings *paths, const char *name, int number, rtk_error *err) {
    static const char *const suffixes[FILES] = {RTK_RECORDED_FRAMES, RTK_RECORDED_INPUT};
    rtk_strings_free(paths);
    for (size_t i = 0; i < FILES; i++) {
        if (!rtk_strings_take(paths, number ? rtk_format("%s.%d%s", name, number, suffixes[i])
                                            : rtk_format("%s%s", name, suffixes[i])))
            return rtk_fail_memory(err);
    }
    return true;
}

bool rtk_recording_set_aside(const char *name, rtk_error *err) {
    rtk_strings from = {0}, to = {0};
    bool ok = name_files(&from, name, 0, err);
    for (int number = 1; ok; number++) {
        ok = name_files(&to, name, number, err);
        if (ok && !rtk_file_exists(to.items[0]) && !rtk_file_exists(to.items[1]))
            break;
    }
    for (size_t i = 0; ok && i < FILES; i++)
        ok = !rtk_is_plain_file(from.items[i]) || rename(from.items[i], to.items[i]) == 0 ||
             rtk_fail_at(err, from.items[i], 0, "cannot set it aside: %s", strerror(errno));
    rtk_strings_free(&from);
    rtk_strings_free(&to);
    return ok;
}

bool rtk_recording_open(rtk_recording *recording, const char *name, rtk_error *err) {
    const char *mode = recording->only_new ? "wx" : "w";
    if (!open_journal(&recording->frames, name, RTK_RECORDED_FRAMES, mode, err) ||
        !open_journal(&recording->events, name, RTK_RECORDED_INPUT, mode, err))
        return false;
    fputs(RTK_FRAME_LOG_TITLE, recording->frames.stream);
    rtk_recording_add_line(recording, RTK_LOG_DURATION_LINE);
    return true;
}

void rtk_recording_add_line(rtk_recording *recording, const char *line) {
    if (recording->events.stream)
        fprintf(recording->events.stream, "%s\n", line);
}

bool rtk_recording_add_frame(rtk_recording *recording, rtk_time length, rtk_error *err) {
    if (recording->frames.stream) {
        rtk_text_truncate(&recording->line, 0);
        rtk_frame_log_write_frame(&recording->line, length);
        if (recording->line.failed)
            return rtk_fail_memory(err);
        fputs(recording->line.items, recording->frames.stream);
    }
    return flush_journal(&recording->events, err) && flush_journal(&recording->frames, err);
}

bool rtk_recording_close(rtk_recording *recording, rtk_error *err) {
    rtk_text_free(&recording->line);
    bool ok = close_journal(&recording->events, err);
    return close_journal(&recording->frames, err) && ok;
}

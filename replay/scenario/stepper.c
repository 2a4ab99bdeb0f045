/* The stepper for scenarios that run on the kernel, and the files that they may read. */
#include "replay/clip/clip_file.h"
#include "replay/os/os.h"
#include "replay/os/scatter.h"
#include "replay/scenario/scenario.h"

#include <stdlib.h>

enum { MAX_SCENARIO_BYTES = 256 << 20 };

typedef struct sim_stepper {
    rtk_stepper base;
    const rtk_run_spec *spec;
    rtk_heartbeat *heartbeat;
    rtk_scatter scatter;
} sim_stepper;

static bool read_source(sim_stepper *self, const char *path, bool clip, rtk_text *content,
                        rtk_error *err) {
    return rtk_read_text_file(path, clip ? RTK_MAX_CLIP_BYTES : MAX_SCENARIO_BYTES, content, err) &&
           rtk_sources_add(&self->base.sources, path, content, clip, err);
}

/* Links are followed first, so that none can lead out. */
static bool check_inside(const char *scenario, const char *name, const char *file, rtk_error *err) {
    char *folder = *name ? rtk_path_beside(scenario, name) : rtk_path_folder(scenario);
    char *route = folder ? rtk_path_relative(file, folder) : NULL;
    bool ok = route ? !rtk_starts_with(route, "../") ||
                          rtk_fail(err, "%s lies outside %s; name its real folder in package.path",
                                   file, *name ? folder : "the scenario's folder")
                    : rtk_fail_memory(err);
    free(folder);
    free(route);
    return ok;
}

static bool read_module(void *user, const char *folder, const char *path, rtk_text *content,
                        rtk_text *shown, rtk_error *err) {
    sim_stepper *self = user;
    const char *scenario = self->spec->subject->path;
    char *file = rtk_path_beside(scenario, path);
    bool ok = file || rtk_fail_memory(err);
    if (ok && rtk_file_exists(file)) {
        rtk_text_put(shown, file);
        ok = check_inside(scenario, folder, file, err) &&
             read_source(self, file, false, content, err);
    }
    free(file);
    return ok;
}

static bool register_clip(sim_stepper *self, const char *name, const char *path, rtk_error *err) {
    rtk_text content = {0};
    rtk_clip_file *file = NULL;
    if (read_source(self, path, true, &content, err))
        file = rtk_clip_file_parse(rtk_text_string(&content), content.count, path, err);
    rtk_text_free(&content);
    if (!file)
        return false;
    rtk_clip clip = *rtk_clip_file_clip(file);
    clip.name = name;
    rtk_register_clip(self->base.sim, &clip); /* A refusal is in the sim's status. */
    rtk_clip_file_destroy(file);
    return true;
}

static bool load_clip(void *user, rtk_sim *sim, const char *name, rtk_error *err) {
    (void)sim;
    sim_stepper *self = user;
    char *path = rtk_path_beside(self->spec->subject->path, name);
    bool ok = path ? !rtk_file_exists(path) || register_clip(self, name, path, err)
                   : rtk_fail_memory(err);
    free(path);
    return ok;
}

static void echo(void *user, const char *line, size_t length) {
    const rtk_run_spec *spec = ((sim_stepper *)user)->spec;
    const rtk_listener *listener = spec->subject->listener;
    if (!spec->echo || !listener || !listener->note)
        return;
    char *whole = rtk_format("%s%.*s", spec->echo, (int)length, line);
    if (whole)
        listener->note(listener->user, whole);
    free(whole);
}

static void interrupt(void *user, bool last) {
    sim_stepper *self = user;
    rtk_sim_interrupt(self->base.sim, last);
    if (last && rtk_sim_status(self->base.sim) == RTK_BROKEN)
        self->heartbeat->error = *rtk_sim_error(self->base.sim);
}

static rtk_step make_row(rtk_stepper *base, rtk_row_kind kind, rtk_row *row, rtk_error *err) {
    rtk_sim *sim = base->sim;
    row->kind = kind;
    row->at = *rtk_sim_moment(sim);
    if (rtk_sim_status(sim) == RTK_RUNNING)
        row->hash = kind == RTK_ROW_TICK || kind == RTK_ROW_END ? rtk_sim_tick_hash(sim)
                                                                : rtk_sim_frame_hash(sim);
    base->has_data = rtk_sim_has_data(sim);
    if (rtk_sim_status(sim) == RTK_RUNNING)
        return RTK_STEP_ROW;
    *err = *rtk_sim_error(sim);
    if (!err->file[0])
        rtk_error_set_at(err, ((sim_stepper *)base)->spec->subject->path, 0, "%s",
                         rtk_sim_error(sim)->message);
    return rtk_sim_status(sim) == RTK_FAILED ? RTK_STEP_FAILED : RTK_STEP_BROKEN;
}

static rtk_step start(rtk_stepper *base, rtk_row *row, rtk_error *err) {
    sim_stepper *self = (sim_stepper *)base;
    const rtk_subject *subject = self->spec->subject;
    rtk_text source = {0};
    bool ok = subject->fileless || read_source(self, subject->path, false, &source, err);
    if (ok && self->spec->heap_seed && rtk_is_native(subject))
        ok = rtk_scatter_heap(&self->scatter, self->spec->heap_seed) || rtk_fail_memory(err);
    if (ok)
        subject->load(base->sim, subject, &source);
    rtk_text_free(&source);
    if (!ok)
        return RTK_STEP_BROKEN;
    if (!self->spec->pacing && rtk_sim_status(base->sim) == RTK_RUNNING)
        return RTK_STEP_ROW;
    rtk_sim_start(base->sim);
    return make_row(base, RTK_ROW_START, row, err);
}

static void input(rtk_stepper *base, const rtk_input *event) {
    rtk_sim_input(base->sim, event);
}

static void begin_frame(rtk_stepper *base, rtk_time length, rtk_time play) {
    rtk_sim_begin_frame(base->sim, length, play);
}

static rtk_step next(rtk_stepper *base, rtk_row *row, rtk_error *err) {
    /* If the tick crashes, the message should name it and not the one before. */
    rtk_heartbeat *heartbeat = ((sim_stepper *)base)->heartbeat;
    heartbeat->tick = rtk_sim_moment(base->sim)->tick + rtk_sim_tick_due(base->sim);
    if (rtk_sim_tick(base->sim))
        return make_row(base, RTK_ROW_TICK, row, err);
    rtk_sim_end_frame(base->sim);
    return make_row(base, RTK_ROW_FRAME, row, err);
}

static rtk_step finish(rtk_stepper *base, rtk_row *row, rtk_error *err) {
    uint64_t view = rtk_sim_view_hash(base->sim);
    bool revealed =
        !((sim_stepper *)base)->spec->keep_clock_stopped && rtk_sim_reveal_clock(base->sim);
    rtk_sim_finish(base->sim);
    if (rtk_sim_status(base->sim) == RTK_RUNNING &&
        (revealed || rtk_sim_view_hash(base->sim) != view))
        base->finish_hash = rtk_sim_view_hash(base->sim);
    return make_row(base, RTK_ROW_END, row, err);
}

static const rtk_fields *fields(rtk_stepper *base, rtk_part part) {
    return rtk_sim_fields(base->sim, part);
}

static void close_stepper(rtk_stepper *base) {
    ((sim_stepper *)base)->heartbeat->interrupt = NULL;
    rtk_sim_destroy(base->sim);
    rtk_scatter_free(&((sim_stepper *)base)->scatter);
    free(base);
}

rtk_stepper *rtk_open_sim(const rtk_run_spec *spec, rtk_heartbeat *heartbeat, rtk_error *err) {
    sim_stepper *self = malloc(sizeof *self);
    rtk_host host = {self, read_module, load_clip, echo, .declarations_only = !spec->pacing};
    /* The seed is forced only if it is not the scenario's own, so that a set-up that reseeds
     * several times plays as written. */
    const rtk_config *config = &spec->subject->config;
    host.seed = config->seed_replaced || spec->seed != config->settings.seed ? &spec->seed : NULL;
    rtk_sim *sim = self ? rtk_sim_create(&host) : NULL;
    if (!sim) {
        free(self);
        rtk_fail_memory(err);
        return NULL;
    }
    *self = (sim_stepper){.base = {.start = start,
                                   .input = input,
                                   .begin_frame = begin_frame,
                                   .next = next,
                                   .finish = finish,
                                   .fields = fields,
                                   .close = close_stepper,
                                   .sim = sim},
                          .spec = spec,
                          .heartbeat = heartbeat};
    heartbeat->interrupt_user = self;
    heartbeat->interrupt = interrupt;
    return &self->base;
}

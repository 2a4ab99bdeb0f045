#include "replay/run/spec.h"

enum { MOST_TICKS = 100000000 };

rtk_run_spec rtk_spec_of(const rtk_subject *subject, const rtk_pacing *pacing, rtk_time duration) {
    return (rtk_run_spec){.subject = subject,
                          .pacing = pacing,
                          .input = &subject->config.timed,
                          .seed = subject->config.settings.seed,
                          .duration = duration};
}

rtk_run_spec rtk_spec_bare(const rtk_run_spec *spec) {
    return (rtk_run_spec){.subject = spec->subject,
                          .pacing = spec->pacing,
                          .input = spec->input,
                          .seed = spec->seed,
                          .duration = spec->duration,
                          .whole_frames = spec->whole_frames,
                          .input_waits = spec->input_waits,
                          .keep_clock_stopped = spec->keep_clock_stopped};
}

bool rtk_spec_check(const rtk_run_spec *spec, rtk_error *err) {
    const rtk_subject *subject = spec->subject;
    rtk_time clamp = rtk_config_clamp(&subject->config), play = spec->duration;
    if (!rtk_pacing_is_endless(spec->pacing))
        play = RTK_MIN(play, rtk_pacing_total(spec->pacing, clamp));
    double ticks = rtk_seconds(play) * subject->config.settings.tick_rate;
    return rtk_pacing_check_run(spec->pacing, spec->duration, clamp, err) &&
           (ticks <= MOST_TICKS ||
            rtk_fail(err,
                     "run %s would take %.0f million ticks, over the limit of %d million; shorten "
                     "the duration, or lower tickRate",
                     rtk_pacing_name(spec->pacing), ticks / 1e6, MOST_TICKS / 1000000));
}

rtk_time rtk_choose_duration(const rtk_subject *subject, rtk_time asked, rtk_pacing *const *pacings,
                             size_t count) {
    rtk_time duration = asked;
    if (!duration)
        rtk_time_from_seconds(subject->config.settings.duration, &duration);
    if (duration)
        return duration;
    for (size_t i = 0; i < count; i++) {
        rtk_time total = rtk_pacing_is_endless(pacings[i])
                             ? 0
                             : rtk_pacing_total(pacings[i], rtk_config_clamp(&subject->config));
        duration = RTK_MAX(duration, total);
    }
    return duration ? duration : 10 * RTK_SECOND;
}

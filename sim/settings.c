/* What a scenario may choose about its run, checked. */
#include "sim/kernel.h"

const char *const rtk_unscaled_names[] = {"tweens", "bodies", "particles", "animators", NULL};

enum { MAX_TICK_RATE = 10000 };

bool rtk_sim_in_setup(rtk_sim *sim, const char *what) {
    return sim->phase == RTK_IN_SETUP ||
           rtk_refuse(sim, "%s cannot change once the run has begun; declare it in set-up", what);
}

rtk_config *rtk_sim_config(rtk_sim *sim) {
    return &sim->config;
}

rtk_settings rtk_get_settings(const rtk_sim *sim) {
    return sim->config.settings;
}

static bool zero_or_a_time(double seconds) {
    rtk_time time;
    return seconds == 0 || (rtk_time_from_seconds(seconds, &time) && time >= RTK_MICROSECOND);
}

bool rtk_configure(rtk_sim *sim, const rtk_settings *settings) {
    if (!rtk_sim_in_setup(sim, "the settings"))
        return false;
    if (!zero_or_a_time(settings->duration))
        return rtk_refuse(sim, "duration is %g; give seconds above 0, up to 10,000 hours",
                          settings->duration);
    if (!zero_or_a_time(settings->max_dt))
        return rtk_refuse(sim, "maxDt is %g; give seconds above 0, or false for no clamp",
                          settings->max_dt);
    if (!(settings->tick_rate >= 1 && settings->tick_rate <= MAX_TICK_RATE))
        return rtk_refuse(sim, "tickRate is %g; give ticks per second, from 1 to %d",
                          settings->tick_rate, MAX_TICK_RATE);
    sim->config.settings = *settings;
    if (sim->host.seed)
        sim->config.settings.seed = *sim->host.seed;
    sim->dice = rtk_random_seeded(sim->config.settings.seed);
    rtk_clock_set_rate(&sim->clock, settings->tick_rate);
    return true;
}

bool rtk_add_run(rtk_sim *sim, const char *pacing) {
    return rtk_sim_in_setup(sim, "the runs") &&
           (rtk_config_add_option(&sim->config, "runs", pacing, 0) || rtk_refuse_memory(sim));
}

bool rtk_add_tolerance(rtk_sim *sim, const char *pattern, double amount, bool percent) {
    if (!(amount >= 0))
        return rtk_refuse(sim, "the tolerance for '%s' is %g; give 0 or more", pattern, amount);
    return rtk_sim_in_setup(sim, "the tolerances") &&
           (rtk_config_add_tolerance(&sim->config, pattern, amount, percent, 0) ||
            rtk_refuse_memory(sim));
}

bool rtk_set_scale(rtk_sim *sim, double scale) {
    if (isfinite(scale) && scale > RTK_MAX_RATE)
        return rtk_refuse(sim, "Time.scale cannot be %g; the most is %d", scale, RTK_MAX_RATE);
    sim->clock.scale = isfinite(scale) && scale > 0 ? scale : 0;
    return true;
}

void rtk_set_paused(rtk_sim *sim, bool paused) {
    sim->clock.paused = paused;
}

/* The calls that a spy is told of. */
#include "sim/kernel.h"

void rtk_sim_spy(rtk_sim *sim, const rtk_spy *spy) {
    sim->spy = spy;
}

void rtk_sim_trace_lines(rtk_sim *sim, bool on) {
    if (sim->binding.trace_lines)
        sim->binding.trace_lines(sim->binding.user, on);
}

rtk_site rtk_sim_site(rtk_sim *sim) {
    rtk_site site = sim->site;
    if (sim->binding.locate)
        sim->binding.locate(sim->binding.user, &site.file, &site.line);
    return site;
}

void rtk_sim_line_ran(rtk_sim *sim, const char *file, int line) {
    rtk_site site = sim->site;
    site.file = file;
    site.line = line;
    if (sim->spy)
        sim->spy->ran(sim->spy->user, &site);
}

rtk_random *rtk_dice(rtk_sim *sim) {
    if (sim->spy) {
        rtk_site site = rtk_sim_site(sim);
        sim->spy->drew(sim->spy->user, &site);
    }
    return &sim->dice;
}

double rtk_clock(rtk_sim *sim, rtk_clock_field field) {
    double value = rtk_clock_read(&sim->clock, field);
    if (sim->spy) {
        rtk_site site = rtk_sim_site(sim);
        sim->spy->read(sim->spy->user, &site, field, value);
    }
    return value;
}

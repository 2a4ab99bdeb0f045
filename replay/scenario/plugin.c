#include "replay/os/os.h"
#include "replay/scenario/scenario.h"
#include "sim/binding.h"

#include <retick.h>

void rtk_load_plugin(rtk_sim *sim, const rtk_subject *subject, const rtk_text *source) {
    (void)source;
    rtk_error err;
    const rtk_plugin *plugin = rtk_library_symbol(subject->path, "rtk_plugin_entry", &err);
    if (!plugin) {
        rtk_error_append(&err,
                         "; a plugin is built for this machine, with RTK_PLUGIN(setup) in it");
    } else if (plugin->interface_version < 1 || plugin->interface_version > RTK_INTERFACE_VERSION) {
        rtk_error_set_at(&err, subject->path, 0,
                         "it has interface version %d, but this retick has version %d; rebuild it "
                         "with this retick's header",
                         plugin->interface_version, RTK_INTERFACE_VERSION);
    } else {
        plugin->setup(sim);
        return;
    }
    rtk_sim_break(sim, &err);
}

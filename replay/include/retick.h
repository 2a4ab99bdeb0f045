/* retick for C and C++ games. The manual is docs/c.md. */
#ifndef RETICK_H
#define RETICK_H

#include <retick/sim.h>

#ifdef __cplusplus
#define RTK_EXTERN extern "C"
#else
#define RTK_EXTERN extern
#endif

#define RTK_INTERFACE_VERSION 1

typedef struct rtk_plugin {
    int interface_version;
    void (*setup)(rtk_sim *sim);
} rtk_plugin;

/* Makes a shared library a scenario that every command can run. */
#define RTK_PLUGIN(setup)                                                                          \
    RTK_EXTERN RTK_API const rtk_plugin rtk_plugin_entry;                                          \
    const rtk_plugin rtk_plugin_entry = {RTK_INTERFACE_VERSION, setup}

#endif

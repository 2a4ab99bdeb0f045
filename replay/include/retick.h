/* retick for C and C++ games. The manual is docs/reference/c.md.
 *
 * A scenario is one function, which sets a sim up with the calls in <retick/sim.h>. It can be built
 * as a plugin for the retick program, checked from your own tests, or played live. */
#ifndef RETICK_H
#define RETICK_H

#include <retick/sim.h>

#ifdef __cplusplus
#define RTK_EXTERN extern "C"
extern "C" {
#else
#define RTK_EXTERN extern
#endif

/* Called at the start of each run. Only a plugin gets fresh statics, so reset your state here. */
typedef void rtk_setup(rtk_sim *sim);

RTK_API const char *rtk_version(void); /* "MAJOR.MINOR.PATCH" */

/* ---- As a plugin ---- */

#define RTK_INTERFACE_VERSION 1

typedef struct rtk_plugin {
    int interface_version;
    void (*setup)(rtk_sim *sim);
} rtk_plugin;

/* Makes a shared library a scenario that every command can run. */
#define RTK_PLUGIN(setup)                                                                          \
    RTK_EXTERN RTK_API const rtk_plugin rtk_plugin_entry;                                          \
    const rtk_plugin rtk_plugin_entry = {RTK_INTERFACE_VERSION, setup}

/* ---- In your own tests ---- */

typedef enum rtk_verdict {
    RTK_IDENTICAL,
    RTK_CLOSE,     /* State is equal, and view is within tolerance. */
    RTK_DIFFERENT, /* Or an expectation failed. */
    RTK_NO_VERDICT /* The job could not be done. */
} rtk_verdict;

#define RTK_PASSED(verdict) ((verdict) <= RTK_CLOSE)

/* A scenario and the options to run it with. Runs take place in the calling thread. */
typedef struct rtk_test rtk_test;

/* `name` stands for the scenario in reports, and its own paths count from the folder in it. NULL if
 * memory runs out. The calls below accept that, and any bad option, and give RTK_NO_VERDICT. */
RTK_API rtk_test *rtk_test_create(const char *name, rtk_setup *setup);
RTK_API void rtk_test_destroy(rtk_test *test);

/* As the command line's --fps or --trace, --input, --duration, --whole-frames and --rollback. */
RTK_API void rtk_test_add_pacing(rtk_test *test, const char *rate_or_log);
RTK_API void rtk_test_add_input(rtk_test *test, const char *event);
RTK_API void rtk_test_set_duration(rtk_test *test, double seconds);
RTK_API void rtk_test_set_whole_frames(rtk_test *test, bool whole_frames);
RTK_API void rtk_test_set_rollback(rtk_test *test, int ticks);

/* As the commands of those names. Where nothing is compared, success is RTK_IDENTICAL. */
RTK_API rtk_verdict rtk_test_run(rtk_test *test);
RTK_API rtk_verdict rtk_test_diff(rtk_test *test);
RTK_API rtk_verdict rtk_test_record(rtk_test *test, const char *golden_file);
RTK_API rtk_verdict rtk_test_verify(rtk_test *test, const char *golden_file);

/* What the last of those would have printed. It lasts until the next call on `test`. */
RTK_API const char *rtk_test_report(const rtk_test *test);
RTK_API uint64_t rtk_test_hash(const rtk_test *test); /* Of every row, after rtk_test_run. */
/* Of the state after that tick, from 1, after rtk_test_run; 0 if there was no such tick. */
RTK_API uint64_t rtk_test_tick_hash(const rtk_test *test, int64_t tick);

/* ---- In a live loop ---- */

typedef struct rtk_live rtk_live;

/* Starts a run. Unless `save_as` is NULL, it is saved to SAVE_AS.trace and SAVE_AS.input, and an
 * earlier session is renamed to SAVE_AS.1, SAVE_AS.2 and so on. Each frame is written before it
 * runs, so even a crash can be replayed. `name` is as for a test. NULL if memory runs out, which
 * the calls below accept. */
RTK_API rtk_live *rtk_live_start(const char *name, rtk_setup *setup, const char *save_as);
RTK_API void rtk_live_destroy(rtk_live *live);

/* These are false once the run is over. Input reaches the game at the start of the next frame. */
RTK_API bool rtk_live_input(rtk_live *live, const rtk_input *input);
RTK_API bool rtk_live_frame(rtk_live *live, double seconds); /* The real time since the last. */
/* Calls on_finish, and closes the files. False if the run had ended badly, or does so now. */
RTK_API bool rtk_live_finish(rtk_live *live);

/* To read between frames, for drawing; a change would not be saved. NULL once the run is over. */
RTK_API rtk_sim *rtk_live_sim(const rtk_live *live);
RTK_API uint64_t rtk_live_hash(const rtk_live *live); /* Of every row so far, as `run` prints it. */
RTK_API int64_t rtk_live_ticks(const rtk_live *live); /* How many have been played. */
/* Of the state after that tick, from 1, for peers to compare; 0 if it is yet to be played. */
RTK_API uint64_t rtk_live_tick_hash(const rtk_live *live, int64_t tick);
RTK_API const char *rtk_live_error(const rtk_live *live); /* Why it ended badly, or NULL. */

#ifdef __cplusplus
}
#endif
#endif

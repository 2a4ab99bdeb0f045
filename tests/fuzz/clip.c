/* Clips. One that loads can be registered, played with its events, and previewed. */
#include "replay/check/clip_playback.h"
#include "replay/clip/clip_file.h"
#include "sim/host.h"
#include "tests/fuzz/fuzz.h"

enum { FRAMES = 4 };

static void hear(rtk_sim *sim, void *user, rtk_entity entity, const char *name) {
    (void)sim, (void)entity;
    *(size_t *)user += strlen(name);
}

static void play(const rtk_clip *clip, double speed) {
    size_t letters = 0;
    rtk_sim *sim = rtk_sim_create(&(rtk_host){0});
    rtk_attach(sim, &(rtk_system){.name = "ear", .user = &letters, .on_anim_event = hear});
    rtk_register_clip(sim, clip);
    rtk_entity sprite = rtk_spawn(sim, "sprite", RTK_SPRITE | RTK_ANIMATOR, RTK_STATE);
    rtk_set_text(sim, sprite, RTK_ANIMATOR_CLIP, clip->name);
    rtk_set(sim, sprite, RTK_ANIMATOR_SPEED, speed);
    rtk_sim_start(sim);
    for (int frame = 0; frame < FRAMES; frame++) {
        rtk_sim_begin_frame(sim, RTK_SECOND / 30, RTK_SECOND / 30);
        while (rtk_sim_tick(sim))
            rtk_sim_tick_hash(sim);
        rtk_sim_end_frame(sim);
        REQUIRE(rtk_sim_status(sim) == RTK_RUNNING);
        size_t cel = (size_t)rtk_get(sim, sprite, RTK_ANIMATOR_FRAME);
        REQUIRE(cel < clip->cel_count);
        REQUIRE(strcmp(rtk_get_text(sim, sprite, RTK_SPRITE_TEXTURE), clip->cels[cel].texture) ==
                0);
    }
    rtk_sim_destroy(sim);
}

static void preview(const rtk_clip_file *file, double speed) {
    const rtk_clip *clip = rtk_clip_file_clip(file);
    rtk_error err;
    rtk_pacing *pacing = rtk_pacing_parse("24", &err);
    rtk_clip_playback playback;
    REQUIRE(rtk_clip_play(&playback, clip, speed, pacing, RTK_SECOND / 4, &err));
    for (size_t cel = 0; cel < clip->cel_count; cel++) {
        REQUIRE(playback.cels[cel].shown <= playback.cels[cel].reached);
        rtk_clip_file_crop(file, cel);
    }
    rtk_clip_playback_free(&playback);
    rtk_pacing_destroy(pacing);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const double speeds[] = {1, 0.3, 7};
    rtk_error err = {0};
    rtk_clip_file *file = rtk_clip_file_parse((const char *)data, size, "a.esanim", &err);
    if (file) {
        play(rtk_clip_file_clip(file), speeds[size % RTK_COUNT(speeds)]);
        preview(file, speeds[size % RTK_COUNT(speeds)]);
    } else {
        require_cause(&err);
    }
    rtk_clip_file_destroy(file);
    return 0;
}

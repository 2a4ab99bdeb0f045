/* Sound devices that play in game time, on the game's thread. SDL_mixer mixes into them as usual,
 * so its sounds have their real lengths. */
#include "adapters/engines/native/sdl/sdl.h"

enum { MOST_DEVICES = 16, FIRST_ID = 1000, BUFFER = 1 << 18, UNSIGNED_BYTES = 8 };
enum { STOPPED, PLAYING, PAUSED };

typedef struct sdl2_format {
    int rate;
    uint16_t sample;
    uint8_t channels, silence;
    uint16_t samples, padding;
    uint32_t size;
    void (*callback)(void *, uint8_t *, int);
    void *user;
} sdl2_format;

typedef struct sdl3_format {
    int sample, channels, rate;
} sdl3_format;

typedef struct device {
    int state;
    sdl2_format format;
    int64_t since, played; /* When it last started, and the samples since then. */
    uint32_t queued;
} device;

typedef struct binding {
    void *stream;
    uint32_t device;
} binding;

static const sdl3_format OUTPUT = {0x8120, 2, 48000}; /* Floats. */
static device devices[MOST_DEVICES + 1];              /* The last stands for a wrong id. */
static RTK_VECTOR(binding) bindings;
static uint8_t buffer[BUFFER];

/* SDL2's oldest functions use the id 1. */
static device *device_of(uint32_t id) {
    return &devices[id == 1 ? 0 : RTK_MIN(id - FIRST_ID, MOST_DEVICES)];
}

static uint32_t open_device(size_t first, sdl2_format format, int state) {
    while (first < MOST_DEVICES && devices[first].state != STOPPED)
        first++;
    if (first == MOST_DEVICES)
        return 0;
    devices[first] = (device){.state = state, .format = format, .since = now};
    return FIRST_ID + (uint32_t)first;
}

static sdl2_format complete(sdl2_format format) {
    format.rate = format.rate > 0 ? format.rate : 44100;
    format.sample = format.sample ? format.sample : 0x8010;
    format.channels = format.channels ? RTK_MIN(format.channels, 8) : 2;
    format.samples = format.samples ? RTK_MIN(format.samples, BUFFER / 32) : 1024;
    format.silence = format.sample == UNSIGNED_BYTES ? 0x80 : 0;
    format.size = (format.sample & 0xFFu) / 8 * format.channels * format.samples;
    return format;
}

static uint32_t open_sdl2(const char *name, int records, const sdl2_format *wanted,
                          sdl2_format *got) {
    (void)name, (void)records;
    sdl2_format format = complete(*wanted);
    if (got)
        *got = format;
    return open_device(1, format, PAUSED);
}

static int open_oldest(sdl2_format *wanted, sdl2_format *got) {
    devices[0].state = STOPPED;
    open_device(0, *(got ? got : wanted) = complete(*wanted), PAUSED);
    return 0;
}

static int pause_device(uint32_t id, int paused) {
    device *at = device_of(id);
    if (at->state == PAUSED && !paused)
        at->since = now, at->played = 0;
    if (at->state != STOPPED)
        at->state = paused ? PAUSED : PLAYING;
    return 1;
}

static void pause_oldest(int paused) {
    pause_device(1, paused);
}

static void close_device(uint32_t id) {
    device_of(id)->state = STOPPED;
}

static void close_oldest(void) {
    close_device(1);
}

static int state_of(uint32_t id) {
    return device_of(id)->state;
}

static int state_of_oldest(void) {
    return state_of(1);
}

static int queue(uint32_t id, const void *bytes, uint32_t length) {
    (void)bytes;
    device_of(id)->queued += length;
    return 0;
}

static uint32_t queued(uint32_t id) {
    return device_of(id)->queued;
}

static void clear_queue(uint32_t id) {
    device_of(id)->queued = 0;
}

static uint32_t open_sdl3(void) {
    sdl2_format format = {OUTPUT.rate, OUTPUT.sample, OUTPUT.channels, .samples = 480};
    return open_device(1, complete(format), PLAYING);
}

static bool format_of(uint32_t id, sdl3_format *format, int *samples) {
    if (format)
        *format = OUTPUT;
    if (samples)
        *samples = RTK_MAX(device_of(id)->format.samples, 480);
    return true;
}

static uint32_t device_of_stream(void *stream) {
    for (size_t i = 0; i < bindings.count; i++) {
        if (bindings.items[i].stream == stream)
            return bindings.items[i].device;
    }
    return 0;
}

static void unbind(void *stream) {
    for (size_t i = 0; i < bindings.count; i++) {
        if (bindings.items[i].stream == stream)
            bindings.items[i] = bindings.items[--bindings.count];
    }
}

static bool bind_stream(uint32_t id, void *stream) {
    ENGINE(bool, "SDL_SetAudioStreamFormat", void *, const void *, const void *)
    (stream, NULL, &OUTPUT);
    INSIDE_ADAPTER;
    return PUSH(&bindings, (binding){stream, id});
}

static bool bind_streams(uint32_t id, void *const *streams, int count) {
    for (int i = 0; i < count; i++)
        bind_stream(id, streams[i]);
    return true;
}

static void *open_stream(uint32_t id, const sdl3_format *format, void *callback, void *user) {
    void *stream = ENGINE(void *, "SDL_CreateAudioStream", const void *,
                          const void *)(format ? format : &OUTPUT, &OUTPUT);
    if (stream) {
        ENGINE(bool, "SDL_SetAudioStreamGetCallback", void *, void *, void *)
        (stream, callback, user);
        pause_device(id = open_sdl3(), true);
        bind_stream(id, stream);
    }
    return stream;
}

static void destroy_stream(void *stream) {
    unbind(stream);
    WITH_REAL(destroy_stream);
    real(stream);
}

static int pause_sdl3(uint32_t id) {
    return pause_device(id, true);
}

static int resume_sdl3(uint32_t id) {
    return pause_device(id, false);
}

static bool is_paused(uint32_t id) {
    return state_of(id) == PAUSED;
}

static int pause_stream(void *stream) {
    return pause_sdl3(device_of_stream(stream));
}

static int resume_stream(void *stream) {
    return resume_sdl3(device_of_stream(stream));
}

static bool is_stream_paused(void *stream) {
    return is_paused(device_of_stream(stream));
}

static void play_buffer(device *at) {
    const sdl2_format *format = &at->format;
    at->played += format->samples;
    at->queued -= RTK_MIN(at->queued, format->size);
    if (format->callback)
        format->callback(format->user, buffer, (int)format->size);
    for (size_t i = 0; i < bindings.count; i++) {
        if (device_of(bindings.items[i].device) == at)
            ENGINE(int, "SDL_GetAudioStreamData", void *, void *, int)
        (bindings.items[i].stream, buffer, (int)format->size);
    }
}

static void play(void) {
    for (device *at = devices; at < devices + MOST_DEVICES; at++) {
        while (at->state == PLAYING &&
               (at->played + at->format.samples) * SECOND / at->format.rate <= now - at->since)
            play_buffer(at);
    }
}

void sdl_sound_open(void) {
    const hook sdl2[] = {{"SDL_OpenAudioDevice", open_sdl2},
                         {"SDL_OpenAudio", open_oldest},
                         {"SDL_PauseAudioDevice", pause_device},
                         {"SDL_PauseAudio", pause_oldest},
                         {"SDL_CloseAudioDevice", close_device},
                         {"SDL_CloseAudio", close_oldest},
                         {"SDL_GetAudioDeviceStatus", state_of},
                         {"SDL_GetAudioStatus", state_of_oldest},
                         {"SDL_QueueAudio", queue},
                         {"SDL_GetQueuedAudioSize", queued},
                         {"SDL_ClearQueuedAudio", clear_queue}};
    const hook sdl3[] = {{"SDL_OpenAudioDevice", open_sdl3},
                         {"SDL_OpenAudioDeviceStream", open_stream},
                         {"SDL_GetAudioDeviceFormat", format_of},
                         {"SDL_CloseAudioDevice", close_device},
                         {"SDL_PauseAudioDevice", pause_sdl3},
                         {"SDL_ResumeAudioDevice", resume_sdl3},
                         {"SDL_AudioDevicePaused", is_paused},
                         {"SDL_SetAudioDeviceGain", return_one},
                         {"SDL_BindAudioStream", bind_stream},
                         {"SDL_BindAudioStreams", bind_streams},
                         {"SDL_UnbindAudioStream", unbind},
                         {"SDL_DestroyAudioStream", destroy_stream},
                         {"SDL_GetAudioStreamDevice", device_of_stream},
                         {"SDL_PauseAudioStreamDevice", pause_stream},
                         {"SDL_ResumeAudioStreamDevice", resume_stream},
                         {"SDL_AudioStreamDevicePaused", is_stream_paused}};
    if (is_sdl3)
        HOOK_ALL(sdl3);
    else
        HOOK_ALL(sdl2);
    timeline_on_frame(play);
}

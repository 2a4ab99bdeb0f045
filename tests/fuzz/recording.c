/* A recording's input file; log.c has its trace. What is read can be written and read again. */
#include "replay/input/input_event.h"
#include "tests/fuzz/fuzz.h"

static bool read_input(rtk_config *config, const void *bytes, size_t size) {
    rtk_text content = {0};
    rtk_error err = {0};
    rtk_text_add(&content, bytes, size);
    bool ok = rtk_config_add_input_lines(config, "session.input", &content, &err);
    if (!ok)
        require_cause(&err);
    rtk_text_free(&content);
    return ok;
}

static void write_input(rtk_text *out, const rtk_config *config) {
    rtk_text_put(out, "# Not empty.\n");
    for (size_t i = 0; i < config->timed.count; i++) {
        const rtk_input_event *event = &config->timed.items[i];
        REQUIRE(!i || event[-1].at <= event->at);
        rtk_input_event_write(out, event);
        rtk_text_put(out, "\n");

        rtk_text order = {0};
        rtk_input_write_order(&order, &event->input);
        REQUIRE(strcspn(order.items, "\r\n") == order.count - 1);
        rtk_text_free(&order);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    rtk_config first = rtk_config_default(), second = rtk_config_default();
    rtk_text written = {0}, again = {0};
    if (read_input(&first, data, size)) {
        write_input(&written, &first);
        REQUIRE(read_input(&second, written.items, written.count));
        write_input(&again, &second);
        REQUIRE(same_text(&written, &again));
    }
    rtk_text_free(&written);
    rtk_text_free(&again);
    rtk_config_free(&first);
    rtk_config_free(&second);
    return 0;
}

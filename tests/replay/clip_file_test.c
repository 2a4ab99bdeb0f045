#include "replay/clip/clip_file.h"
#include "replay/os/os.h"
#include "tests/support/shell.h"

SCRATCH_SUITE(clip_file);

static rtk_clip_file *parse(const char *text, rtk_error *err) {
    return rtk_clip_file_parse(text, strlen(text), "a.esanim", err);
}

Test(clip_file, what_is_absent_has_a_default_and_what_is_unknown_is_ignored) {
    rtk_error err;
    rtk_clip_file *file =
        parse("{\"pivot\":1,\"frames\":[{\"texture\":\"a\",\"duration\":null}]}", &err);
    const rtk_clip *clip = rtk_clip_file_clip(file);
    cr_expect(clip->fps == 12 && clip->loop && clip->cel_count == 1 && clip->cels[0].duration == 0);
    cr_expect_str_eq(clip->name, "a.esanim");
    rtk_clip_file_destroy(file);
}

Test(clip_file, cells_take_the_texture_of_the_sheet_and_events_keep_their_order) {
    rtk_error err;
    rtk_clip_file *file = parse(
        "{\"fps\":7.5,\"loop\":false,\"sheet\":{\"texture\":\"s\"},"
        "\"frames\":[{\"cell\":3,\"duration\":2},{\"texture\":\"t\"}],\"events\":["
        "{\"frame\":1,\"name\":\"z\"},{\"frame\":0,\"name\":\"y\"},{\"frame\":1,\"name\":\"x\"}]}",
        &err);
    const rtk_clip *clip = rtk_clip_file_clip(file);
    cr_expect(clip->fps == 7.5 && !clip->loop && clip->cels[0].cell == 3 &&
              clip->cels[0].duration == 2);
    cr_expect_str_eq(text_of("%s%s", clip->cels[0].texture, clip->cels[1].texture), "st");
    cr_expect_str_eq(
        text_of("%s%s%s", clip->events[0].name, clip->events[1].name, clip->events[2].name), "yzx");
    rtk_clip_file_destroy(file);
}

#define CEL "{\"texture\":\"a\"}"

Test(clip_file, a_fault_is_named_with_its_line) {
    const char *cases[][2] = {
        {"{\n\"frames\": [", "a.esanim:2: not valid JSON"},
        {"[]", "a.esanim:1: a clip is a JSON object"},
        {"{\n\"frames\": []}", "a.esanim:2: the clip has no cels"},
        {"{\"frame\": [" CEL "]}", "should 'frame' be 'frames'?"},
        {"{\"frames\": [" CEL "],\n\"fps\": 0}", "a.esanim:2: 'fps' must be"},
        {"{\"frames\": [" CEL "],\n\n\"loop\": 1}", "a.esanim:3: 'loop' must be"},
        {"{\"a\":{\"frames\":1},\n\"frames\": [\n" CEL ",\n{\"texture\":\"b\",\"duration\":0}]}",
         "a.esanim:4: cel 1 has a 'duration' of 0"},
        {"{\"frames\": [{\"texture\":\"b\",\"duration\":-1}]}", "'duration' of -1"},
        {"{\"frames\": [{\"textrue\":\"b\"}]}", "should 'textrue' be 'texture'?"},
        {"{\"frames\": [{\"cell\":0}]}", "has no 'sheet'"},
        {"{\"sheet\":" CEL ",\"frames\": [{\"cell\":0.5}]}", "whole number"},
        {"{\"frames\": [" CEL "],\"events\":[\n{\"frame\":1,\"name\":\"hit\"}]}",
         "a.esanim:2: event 'hit' is out of range"},
    };
    for (size_t i = 0; i < RTK_COUNT(cases); i++) {
        rtk_error err;
        cr_expect_null(parse(cases[i][0], &err), "%s", cases[i][0]);
        expect_contains(err.message, cases[i][1]);
    }
}

Test(clip_file, a_text_file_is_decoded_by_its_byte_order_mark) {
    write_bytes("utf8", "\xEF\xBB\xBF\xC3\xA9!", 6);
    write_bytes("little", "\xFF\xFE\xE9\0!\0", 6);
    write_bytes("big", "\xFE\xFF\0\xE9\0!", 6);
    write_bytes("cut", "\xFE\xFF\0\xE9\0", 5);
    write_bytes("broken", "\xFE\xFF\xDC\0\0!", 6);
    const char *names[] = {"utf8", "little", "big", "cut", "broken"};
    for (size_t i = 0; i < RTK_COUNT(names); i++) {
        rtk_text text = {0};
        rtk_error err;
        cr_assert_eq(rtk_read_text_file(names[i], 100, &text, &err), i < 3, "%s", names[i]);
        expect_contains(i < 3 ? text_of("<%s>", text.items) : err.message,
                        i < 3 ? "<\xC3\xA9!>" : "UTF-16");
        rtk_text_free(&text);
    }
}

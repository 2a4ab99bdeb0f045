#include "replay/mend/source/idioms.h"

#include "sim/base/names.h"

#include <string.h>

static const char of_scenarios[] =
    "{\"suffixes\": \".lua\","
    " \"lengths\": {\"Time.dt\": 1}, \"ask\": \"Time.dt\","
    " \"clocks\": {\"Time.now\": 1},"
    " \"updates\": {\"update\": \"dt\", \"*.update\": \"dt\", \"*updateBefore\": \"dt\"},"
    " \"fixedUpdate\": \"updateFixed\","
    " \"tickTimes\": {\"Time.dt\": \"Time.fixedDt\", \"Time.now\": \"Time.fixedNow\","
    "                 \"Time.frame\": \"Time.tick\"}}";

bool rtk_idioms_load(rtk_idioms *idioms, const rtk_adapter *adapter) {
    *idioms = (rtk_idioms){0};
    if (!adapter)
        return rtk_parse_json(idioms, of_scenarios, strlen(of_scenarios), 0);
    const rtk_adapter_file *file = adapter->files;
    while (file->path && !rtk_ends_with(file->path, "/idioms.json"))
        file++;
    return !file->path || rtk_parse_json(idioms, (const char *)file->bytes, file->length, 0);
}

json_t *rtk_idiom(const rtk_idioms *idioms, const char *key) {
    return json_object_get(idioms->root, key);
}

const char *rtk_idiom_text(const rtk_idioms *idioms, const char *key) {
    return json_string_value(rtk_idiom(idioms, key));
}

double rtk_idiom_unit(const rtk_idioms *idioms, const char *key) {
    json_t *number = rtk_idiom(idioms, key);
    return number ? json_number_value(number) : 1;
}

json_t *rtk_idiom_for(const rtk_idioms *idioms, const char *key, const rtk_node *node) {
    json_t *patterns = rtk_idiom(idioms, key), *value;
    rtk_dotted name = rtk_dotted_name(node);
    const char *pattern;
    size_t index;
    json_object_foreach(patterns, pattern, value) {
        if (rtk_pattern_matches(pattern, name.text))
            return value;
    }
    json_array_foreach(patterns, index, value) {
        if (rtk_pattern_matches(json_string_value(value), name.text))
            return value;
    }
    return NULL;
}

/* Writes compact JSON as it goes. Jansson would refuse NaN and broken UTF-8, both of which a game
 * can hold, and would write 0.1 with 17 digits. The output is safe inside an HTML <script>. */
#pragma once

#include "sim/value.h"

typedef struct rtk_json {
    rtk_text text;
} rtk_json;

/* `key` is NULL at the top and inside arrays. */
void rtk_json_open(rtk_json *json, const char *key, char bracket);
void rtk_json_close(rtk_json *json, char bracket);
void rtk_json_array(rtk_json *json, const char *key, const rtk_json *items); /* Written before. */
void rtk_json_string(rtk_json *json, const char *key, const char *string);   /* NULL gives null. */
void rtk_json_number(rtk_json *json, const char *key, double number); /* "NaN", "-Infinity" */
void rtk_json_integer(rtk_json *json, const char *key, int64_t integer);
void rtk_json_boolean(rtk_json *json, const char *key, bool boolean);
void rtk_json_hash(rtk_json *json, const char *key, uint64_t hash);
void rtk_json_value(rtk_json *json, const char *key, rtk_value value);

#include "replay/game/secrets.h"

#include "replay/os/os.h"
#include "sim/base/names.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

/* The lengths from which a value is masked: under a secret's name; with both letters and digits;
 * and whatever it is. */
enum { NAMED_LENGTH = RTK_SHORTEST_MASKED, MIXED_LENGTH = 6, ANY_LENGTH = 8 };
/* From these lengths, a match of a word, or of letters mixed with digits, is no coincidence. */
enum { UNLIKELY_WORD = 16, UNLIKELY_MIX = 10, MOST_TAILS = 256 };

bool rtk_sounds_secret(const char *name) {
    static const char *const patterns[] = {"*TOKEN*", "*SECRET*",     "*PASS*", "*KEY", "*KEY_*",
                                           "*AUTH*",  "*CREDENTIAL*", "*_PWD",  "PIN",  "*_PIN"};
    char capitals[256];
    snprintf(capitals, sizeof capitals, "%s", name);
    for (char *letter = capitals; *letter; letter++)
        *letter = (char)toupper((unsigned char)*letter);
    for (size_t i = 0; i < RTK_COUNT(patterns); i++) {
        if (rtk_pattern_matches(patterns[i], capitals))
            return true;
    }
    return false;
}

typedef struct make_up {
    size_t letters, digits;
} make_up;

static make_up make_up_of(rtk_words text) {
    make_up made = {0};
    for (size_t i = 0; i < text.length; i++) {
        made.letters += isalpha((unsigned char)text.at[i]) != 0;
        made.digits += isdigit((unsigned char)text.at[i]) != 0;
    }
    return made;
}

static bool is_mixed(rtk_words text) {
    make_up made = make_up_of(text);
    return made.letters && made.digits;
}

/* Too short, or too plain, to be told from a part of some other word. */
static bool is_common(rtk_words text) {
    make_up made = make_up_of(text);
    bool plain = made.letters == text.length || !made.letters;
    return text.length < ANY_LENGTH || (plain && text.length < UNLIKELY_WORD);
}

bool rtk_is_secret(const char *name, const char *value) {
    static const char *const places[] = {"_", "HOME", "OLDPWD", "PWD", "TMPDIR", NULL};
    static const char *const everyday[] = {"true", "false", "none", "null", "root"};
    if (!value || rtk_name_index(name, places) >= 0 || rtk_starts_with(name, "RETICK_"))
        return false;
    for (size_t i = 0; i < RTK_COUNT(everyday); i++) {
        if (rtk_same_word(value, everyday[i]))
            return false;
    }
    rtk_words text = {value, strlen(value)};
    return text.length >= (rtk_sounds_secret(name) ? NAMED_LENGTH
                           : is_mixed(text)        ? MIXED_LENGTH
                                                   : ANY_LENGTH);
}

bool rtk_may_be_coincidence(const char *name, const char *value) {
    return is_common((rtk_words){value, strlen(value)}) ||
           (!rtk_sounds_secret(name) && (value[0] == '/' || !strpbrk(value, "0123456789@")));
}

/* How long a start of the secret is masked even without the rest, since games print tokens cut
 * short. A path or a sentence is masked only whole, as its start gives nothing away. */
static size_t telling_start(rtk_words text) {
    for (size_t length = UNLIKELY_MIX; length < text.length; length++) {
        if (memchr(text.at, '/', length) || memchr(text.at, ' ', length))
            break;
        if (length >= UNLIKELY_WORD || is_mixed((rtk_words){text.at, length}))
            return length;
    }
    return text.length;
}

/* As in "Basic dXNlcjpwYXNz". The digits depend on how many bytes precede, modulo three. */
static bool add_base64(rtk_masks *masks, rtk_words text, const char *shown) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    rtk_text coded = {0};
    bool ok = true;
    for (size_t first_bit = 0; ok && first_bit < 6; first_bit += 2) {
        rtk_text_truncate(&coded, 0);
        for (size_t bit = first_bit; bit + 6 <= 8 * text.length; bit += 6) {
            unsigned pair = (unsigned char)text.at[bit / 8] * 256U;
            pair += bit / 8 + 1 < text.length ? (unsigned char)text.at[bit / 8 + 1] : 0;
            rtk_text_add(&coded, &digits[pair >> (10 - bit % 8) & 63], 1);
        }
        ok = !coded.failed && rtk_masks_add(masks, (rtk_words){coded.items, coded.count},
                                            coded.count, RTK_WITH_ITS_BASE64, shown);
    }
    rtk_text_free(&coded);
    return ok;
}

static bool add_hex(rtk_masks *masks, rtk_words text, const char *shown) {
    rtk_text coded = {0};
    for (size_t i = 0; i < text.length; i++)
        rtk_text_printf(&coded, "%02x", (unsigned char)text.at[i]);
    bool ok = !coded.failed && rtk_masks_add(masks, (rtk_words){coded.items, coded.count},
                                             coded.count, RTK_ANYWHERE, shown);
    rtk_text_free(&coded);
    return ok;
}

/* Each line of a key, and the password in a URL, may turn up without the rest. */
static bool add_parts(rtk_masks *masks, const char *value, const char *separators,
                      const char *shown) {
    bool ok = true;
    for (const char *at = value; ok && *at; at += strspn(at, separators)) {
        rtk_words part = {at, strcspn(at, separators)};
        at += part.length;
        if ((*at || part.at != value) && !is_common(part) &&
            (is_mixed(part) || part.length >= UNLIKELY_WORD))
            ok = rtk_masks_add(masks, part, part.length, RTK_ANYWHERE, shown);
    }
    return ok;
}

/* Masks each long ending of the secret too, since a game may print it without its start. */
static bool add_tails(rtk_masks *masks, rtk_words text, const char *shown) {
    bool ok = true;
    for (size_t cut = 1; ok && cut + UNLIKELY_WORD <= text.length && cut < MOST_TAILS; cut++) {
        rtk_words tail = {text.at + cut, text.length - cut};
        if (strcspn(tail.at, "/ ") >= UNLIKELY_WORD &&
            is_mixed((rtk_words){tail.at, UNLIKELY_WORD}))
            ok = rtk_masks_add(masks, tail, UNLIKELY_WORD, RTK_ANYWHERE, shown);
    }
    return ok;
}

static bool add_common(rtk_masks *masks, rtk_words text, bool named, const char *shown) {
    bool in_paths = named && text.length >= MIXED_LENGTH;
    /* A number is masked only if it is long and not round, as a game's own values could equal any
     * other. */
    bool is_number = make_up_of(text).digits == text.length && text.length >= MIXED_LENGTH &&
                     !rtk_ends_with(text.at, "000");
    return rtk_masks_add(masks, text, text.length, in_paths ? RTK_AS_A_WORD : RTK_AS_A_WORD_IN_TEXT,
                         shown) &&
           (!is_number || rtk_masks_add_number(masks, strtod(text.at, NULL)));
}

static bool add_rare(rtk_masks *masks, rtk_words text, bool named, const char *shown) {
    bool has_parts = named || strchr(text.at, '@') || strchr(text.at, '?');
    return rtk_masks_add(masks, text, named ? telling_start(text) : text.length, RTK_ANYWHERE,
                         shown) &&
           add_base64(masks, text, shown) &&
           (!named || (add_hex(masks, text, shown) && add_tails(masks, text, shown))) &&
           add_parts(masks, text.at, "\r\n", shown) &&
           (!has_parts || add_parts(masks, text.at, " \t\r\n\"',:;/=?&@", shown));
}

bool rtk_masks_add_secret(rtk_masks *masks, const char *name, const char *value) {
    if (!rtk_is_secret(name, value))
        return true;
    rtk_words text = {value, strlen(value)};
    char *shown = rtk_format("${%s}", name);
    bool ok = shown && (is_common(text) ? add_common : add_rare)(masks, text,
                                                                 rtk_sounds_secret(name), shown);
    free(shown);
    return ok;
}

bool rtk_next_masked_name(rtk_words *text, rtk_words *name) {
    while (text->length) {
        rtk_words_split(text, '$');
        rtk_words rest = *text;
        if (!rest.length || rest.at[0] != '{' || !memchr(rest.at, '}', rest.length))
            continue;
        *name = rtk_words_split(&rest, '}');
        *name = (rtk_words){name->at + 1, name->length - 1};
        if (!memchr(name->at, '$', name->length)) {
            *text = rest;
            return true;
        }
    }
    return false;
}

/* Returns `text` with each `old` replaced, and frees it. */
static char *replace_all(char *text, const char *old, const char *new) {
    rtk_text changed = {0};
    const char *rest = text;
    for (const char *found; (found = strstr(rest, old)); rest = found + strlen(old))
        rtk_text_printf(&changed, "%.*s%s", (int)(found - rest), rest, new);
    rtk_text_printf(&changed, "%s", rest);
    free(text);
    text = changed.failed ? NULL : rtk_copy(rtk_text_string(&changed));
    rtk_text_free(&changed);
    return text;
}

static char *exchange_secrets(const char *argument, bool hide) {
    char *text = rtk_copy(argument);
    for (char *const *setting = rtk_environment(); text && *setting; setting++) {
        char name[256], mask[sizeof name + 3];
        snprintf(name, sizeof name, "%.*s", (int)strcspn(*setting, "="), *setting);
        snprintf(mask, sizeof mask, "${%s}", name);
        const char *value = getenv(name);
        if (rtk_sounds_secret(name) && rtk_is_secret(name, value) &&
            !(hide && rtk_may_be_coincidence(name, value)))
            text = hide ? replace_all(text, value, mask) : replace_all(text, mask, value);
    }
    return text;
}

char *rtk_hide_in_argument(const char *argument) {
    return exchange_secrets(argument, true);
}

char *rtk_restore_argument(const char *argument) {
    return exchange_secrets(argument, false);
}

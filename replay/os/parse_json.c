#include "replay/os/parse_json.h"

#include "sim/base/vector.h"

#include <setjmp.h>
#include <stdlib.h>

enum { BLOCK_WORDS = 512 };

/* All of a parse lives in blocks, so that jumping out of it leaks nothing. */
typedef struct rtk_json_block {
    struct rtk_json_block *next;
    size_t left;
    max_align_t words[];
} rtk_json_block;

static _Thread_local rtk_parsed *parsing;
static _Thread_local jmp_buf out_of_memory;

void *rtk_json_allocate(size_t size) {
    if (!parsing)
        return malloc(size);
    size_t words = size / sizeof(max_align_t) + 1;
    rtk_json_block *block = parsing->blocks;
    if (!block || block->left < words) {
        size_t room = RTK_MAX(words, (size_t)BLOCK_WORDS);
        block = malloc(sizeof *block + room * sizeof(max_align_t));
        if (!block)
            longjmp(out_of_memory, 1);
        block->next = parsing->blocks;
        block->left = room;
        parsing->blocks = block;
    }
    block->left -= words;
    return block->words + block->left;
}

void rtk_json_release(void *memory) {
    if (!parsing)
        free(memory);
}

static bool try_to_parse(const char *bytes, size_t length, size_t flags) {
    if (setjmp(out_of_memory))
        return false;
    parsing->root = json_loadb(bytes, length, flags, &parsing->stop);
    return true;
}

bool rtk_parse_json(rtk_parsed *parsed, const char *bytes, size_t length, size_t flags) {
    *parsed = (rtk_parsed){0};
    parsing = parsed;
    bool ok = try_to_parse(bytes, length, flags);
    parsing = NULL;
    return ok && (parsed->root || json_error_code(&parsed->stop) != json_error_out_of_memory);
}

void rtk_parsed_free(rtk_parsed *parsed) {
    if (!parsed->blocks)
        json_decref(parsed->root);
    for (rtk_json_block *block = parsed->blocks, *next; block; block = next) {
        next = block->next;
        free(block);
    }
    parsed->blocks = NULL;
    parsed->root = NULL;
}

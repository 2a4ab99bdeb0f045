/* A function is replaced by a jump at its entry, which also catches calls in a static link. To call
 * the real one, the jump is lifted for a while: no instruction is ever decoded or moved. */
#include "adapters/runtimes/native/process/process.h"
#include "adapters/runtimes/native/program/program.h"

#include <errno.h>
#include <sys/mman.h>

enum { NEAR_JUMP = 5, FAR_JUMP = 16, REACH = 1 << 30, STRIDE = 1 << 20 };

typedef struct patch {
    unsigned char *entry, own[NEAR_JUMP], jump[NEAR_JUMP];
} patch;

static rtk_map by_replacement;

void make_code_writable(const void *start, size_t length) {
    size_t before = (uintptr_t)start % PAGE;
    if (mprotect((char *)start - before, before + length, PROT_READ | PROT_WRITE | PROT_EXEC) != 0)
        give_up("the system forbids retick to patch the game's code in memory: %s",
                strerror(errno));
}

/* Only a near jump fits in the shortest functions, so it leads to a far one close by. */
static unsigned char *room_near(const unsigned char *entry) {
    static unsigned char *next;
    if ((uintptr_t)next % PAGE && labs(next - entry) < REACH)
        return (next += FAR_JUMP) - FAR_JUMP;
    uintptr_t page = (uintptr_t)entry & -(uintptr_t)PAGE;
    for (uintptr_t away = STRIDE; away < REACH && away < page; away += STRIDE) {
        next = mmap((void *)(page - away), PAGE, PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);
        if (next != MAP_FAILED) {
            make_code_writable(next, PAGE);
            return (next += FAR_JUMP) - FAR_JUMP;
        }
    }
    give_up("there is no room near the game's code for retick's own");
}

void hook_at(void *entry, void *replacement) {
    if (!entry || function_at(entry)) /* The game may have a function of that name itself. */
        return;
    unsigned char *far = room_near(entry);
    memcpy(far, (unsigned char[]){0xFF, 0x25, 0, 0, 0, 0}, 6); /* jmp [rip] */
    memcpy(far + 6, &replacement, sizeof replacement);

    patch *made = NEW(patch);
    *made = (patch){.entry = entry, .jump = {0xE9}};
    memcpy(made->jump + 1, &(int32_t){(int32_t)(far - made->entry - NEAR_JUMP)}, 4);
    memcpy(made->own, entry, NEAR_JUMP);
    remember(&by_replacement, (uintptr_t)replacement, made);
    make_code_writable(entry, NEAR_JUMP);
    hook_lay(&made);
}

void hook_all(const hook *hooks, size_t count) {
    for (size_t i = 0; i < count; i++)
        hook_at(symbol(hooks[i].name), hooks[i].replacement);
}

patch *hook_lift(void *replacement) {
    patch *lifted = recall(&by_replacement, (uintptr_t)replacement);
    if (!lifted)
        give_up("the linker has dropped a function of the engine's that retick needs; link without "
                "--gc-sections, or with a shared build");
    memcpy(lifted->entry, lifted->own, NEAR_JUMP);
    return lifted;
}

void *hook_entry(const patch *lifted) {
    return lifted->entry;
}

void hook_lay(patch *const *lifted) {
    memcpy((*lifted)->entry, (*lifted)->jump, NEAR_JUMP);
}

void *engine_function(const char *name) {
    INSIDE_ADAPTER;
    void *found = symbol(name);
    if (!found)
        give_up("the game's engine has no %s, which retick needs; link it with a newer or a shared "
                "build",
                name);
    return found;
}

int return_zero(void) {
    return 0;
}

int return_one(void) {
    return 1;
}

void *return_handle(void) {
    static uintptr_t last;
    return (void *)(last += sizeof(max_align_t));
}

/* A function is replaced by a jump at its entry, which also catches calls in a static link. To call
 * the real one, the jump is lifted for a while: no instruction is ever decoded or moved. */
#include "adapters/runtimes/native/process/process.h"
#include "adapters/runtimes/native/program/program.h"

#include <errno.h>
#include <sys/mman.h>

enum { NEAR_JUMP = 5, FAR_JUMP = 64, REACH = 1 << 30, STRIDE = 1 << 20 };

typedef struct patch {
    unsigned char *entry, own[NEAR_JUMP], jump[NEAR_JUMP];
    void *replacement;
} patch;

static rtk_map by_replacement;
static patch *called; /* The last that was entered, of those that only listen. */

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

static unsigned char *emit(unsigned char *at, const char *code, size_t length,
                           const void *address) {
    memcpy(at, code, length);
    memcpy(at + length, &address, sizeof address);
    return at + length + sizeof address;
}

/* Every argument that a function may have: the registers, and the top of the stack. */
typedef struct stacked {
    long words[32];
} stacked;
#define ANY_PARAMETERS                                                                             \
    long a, long b, long c, long d, long e, long f, double x0, double x1, double x2, double x3,    \
        double x4, double x5, double x6, double x7, stacked rest
#define ANY_ARGUMENTS a, b, c, d, e, f, x0, x1, x2, x3, x4, x5, x6, x7, rest
typedef long any_function(ANY_PARAMETERS);

static long listen_and_go_on(ANY_PARAMETERS) {
    static bool is_within;
    __attribute__((cleanup(hook_lay))) patch *lifted = called;
    bool was_within = is_within;
    if (!was_within)
        ((any_function *)lifted->replacement)(ANY_ARGUMENTS);
    INSIDE_ADAPTER;
    memcpy(lifted->entry, lifted->own, NEAR_JUMP);
    is_within = true;
    long result = ((any_function *)lifted->entry)(ANY_ARGUMENTS);
    is_within = was_within;
    return result;
}

static void add_patch(void *entry, void *replacement, bool only_listens) {
    if (!entry || function_at(entry)) /* The game may have a function of that name itself. */
        return;
    patch *made = NEW(patch);
    *made = (patch){.entry = entry, .jump = {0xE9}, .replacement = replacement};
    unsigned char *far = room_near(entry), *code = far;
    if (only_listens) {
        code = emit(code, "\x48\xB8", 2, made);    /* mov rax, made */
        code = emit(code, "\x48\xA3", 2, &called); /* mov [called], rax */
    }
    emit(code, "\xFF\x25\0\0\0\0", 6,
         only_listens ? (void *)listen_and_go_on : replacement); /* jmp [rip] */
    memcpy(made->jump + 1, &(int32_t){(int32_t)(far - made->entry - NEAR_JUMP)}, 4);
    memcpy(made->own, entry, NEAR_JUMP);
    remember(&by_replacement, (uintptr_t)replacement, made);
    make_code_writable(entry, NEAR_JUMP);
    hook_lay(&made);
}

void hook_at(void *entry, void *replacement) {
    add_patch(entry, replacement, false);
}

void hook_all(const hook *hooks, size_t count) {
    for (size_t i = 0; i < count; i++)
        add_patch(symbol(hooks[i].name), hooks[i].replacement, false);
}

void listen_to_all(const hook *hooks, size_t count) {
    for (size_t i = 0; i < count; i++)
        add_patch(symbol(hooks[i].name), hooks[i].replacement, true);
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

/* Each power of two has a region of equal slots, so an address gives its block at once. Blocks
 * start zeroed and lie at fixed addresses, which makes even a careless game repeat. */
#include "adapters/runtimes/native/process/process.h"

#include <errno.h>
#include <malloc.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <sys/mman.h>

enum { SMALLEST = 4, REGION = 32, CLASSES = REGION - SMALLEST };
enum { SLACK = 8, LARGE = 1 << 18, QUARANTINE_BYTES = 1 << 16 };
static const uintptr_t WANTED_ADDRESS = (uintptr_t)1 << 44;

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *old, size_t size);
void *__libc_memalign(size_t alignment, size_t size);
void __libc_free(void *old);

typedef struct size_class {
    block *blocks;
    size_t used, freed, first_free, last_free;
} size_class;

static char *base;
static size_class classes[CLASSES];
static uint64_t serial;
static atomic_flag busy;

static void lock(void) {
    while (atomic_flag_test_and_set_explicit(&busy, memory_order_acquire))
        sched_yield();
}

static void unlock(void) {
    atomic_flag_clear_explicit(&busy, memory_order_release);
}

static void *reserve(uintptr_t address, size_t size) {
    void *area = mmap((void *)address, size, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (area == MAP_FAILED)
        give_up("cannot reserve addresses for the game's heap; lift the limit of `ulimit -v`");
    madvise(area, size, MADV_NOHUGEPAGE); /* A branch would copy a huge page for one byte. */
    return area;
}

void heap_open(void) {
    for (int i = 0; i < CLASSES; i++)
        classes[i].blocks = reserve(0, sizeof(block) << (CLASSES - i));
    base = reserve(WANTED_ADDRESS, (size_t)CLASSES << REGION);
    pthread_atfork(lock, unlock, unlock);
}

static bool is_ours(const void *address) {
    return base && (uintptr_t)address - (uintptr_t)base < (size_t)CLASSES << REGION;
}

static int class_at(const void *address) {
    return (int)(((const char *)address - base) >> REGION);
}

static size_t slot_at(const void *address) {
    return (uint32_t)((const char *)address - base) >> (class_at(address) + SMALLEST);
}

static char *start_of(int class, size_t slot) {
    return base + ((size_t) class << REGION) + (slot << (class + SMALLEST));
}

static block *block_at(const void *address) {
    return &classes[class_at(address)].blocks[slot_at(address)];
}

block *heap_find(const void *address, char **start) {
    if (!is_ours(address) || slot_at(address) >= classes[class_at(address)].used)
        return NULL;
    block *found = block_at(address);
    *start = start_of(class_at(address), slot_at(address));
    return found->serial && (size_t)((const char *)address - *start) < found->size ? found : NULL;
}

/* A slot rests before it is used again, so that a pointer left to it is seen to dangle. */
static void *allocate(size_t size, size_t alignment) {
    if (size >= (size_t)1 << (REGION - 2) || alignment >= (size_t)1 << (REGION - 2))
        return __libc_memalign(alignment, size);
    int class = 64 - __builtin_clzl((RTK_MAX(size + SLACK, alignment) - 1) | 15) - SMALLEST;
    size_t room = (size_t)1 << (class + SMALLEST), slot;
    size_class *from = &classes[class];
    lock();
    bool reused = from->freed > QUARANTINE_BYTES / room + 1;
    if (reused) {
        slot = from->first_free;
        from->first_free = from->blocks[slot].next_free;
        from->freed--;
    } else if (from->used < (size_t)1 << (CLASSES - class)) {
        slot = from->used++;
    } else {
        unlock();
        return __libc_memalign(alignment, size);
    }
    from->blocks[slot] = (block){.size = size, .serial = ++serial};
    unlock();
    return reused && room < LARGE ? memset(start_of(class, slot), 0, room) : start_of(class, slot);
}

static bool is_for_game(void) {
    return base && !inside;
}

REPLACES void *malloc(size_t size) {
    return is_for_game() ? allocate(size, 1) : __libc_malloc(size);
}

REPLACES void *calloc(size_t count, size_t size) {
    size_t total;
    if (!is_for_game() || __builtin_mul_overflow(count, size, &total))
        return __libc_calloc(count, size);
    void *made = allocate(total, 1);
    return made && !is_ours(made) ? memset(made, 0, total) : made;
}

REPLACES void free(void *old) {
    if (!is_ours(old)) {
        __libc_free(old);
        return;
    }
    size_class *from = &classes[class_at(old)];
    size_t slot = slot_at(old), room = (size_t)1 << (class_at(old) + SMALLEST);
    if (!from->blocks[slot].serial || old != start_of(class_at(old), slot))
        abort(); /* As the C library does for a block that is freed twice. */
    if (room >= LARGE)
        madvise(old, room, MADV_DONTNEED);
    lock();
    from->blocks[slot].serial = 0;
    *(from->freed++ ? &from->blocks[from->last_free].next_free : &from->first_free) = slot;
    from->last_free = slot;
    unlock();
}

REPLACES void *realloc(void *old, size_t size) {
    if (!is_ours(old))
        return old ? __libc_realloc(old, size) : malloc(size);
    block *held = block_at(old);
    if (size && size <= ((size_t)1 << (class_at(old) + SMALLEST)) - SLACK) {
        held->size = size;
        return old;
    }
    void *moved = size ? allocate(size, 1) : NULL;
    if (moved)
        memcpy(moved, old, held->size);
    if (moved || !size)
        free(old);
    return moved;
}

REPLACES void *memalign(size_t alignment, size_t size) {
    return is_for_game() ? allocate(size, alignment) : __libc_memalign(alignment, size);
}

REPLACES void *aligned_alloc(size_t alignment, size_t size) {
    return memalign(alignment, size);
}

REPLACES int posix_memalign(void **made, size_t alignment, size_t size) {
    return (*made = memalign(alignment, size)) ? 0 : ENOMEM;
}

REPLACES size_t malloc_usable_size(void *address) {
    return is_ours(address) ? block_at(address)->size : NEXT(malloc_usable_size)(address);
}

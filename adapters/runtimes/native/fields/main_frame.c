/* Most games keep their state in the locals of main. A traced write costs two traps for every other
 * write to its page, so those locals get pages that the functions under main do not share. */
#include "adapters/runtimes/native/process/process.h"
#include "adapters/runtimes/native/program/program.h"

#include <alloca.h>

typedef int main_function(int count, char **arguments, char **environment);
enum { ALLOCA_SLACK = 64 };

static main_function *games_main;

static __attribute__((noinline)) uintptr_t frame_of_callee(void) {
    return (uintptr_t)__builtin_dwarf_cfa();
}

static size_t size_of_locals(void) {
    INSIDE_ADAPTER;
    const function *found = function_at((void *)games_main);
    return found ? depth_of_locals(found) : 0;
}

static int call_main(int count, char **arguments, char **environment) {
    size_t padding = (frame_of_callee() - size_of_locals() - ALLOCA_SLACK) % PAGE;
    volatile char *room = alloca(padding + 1);
    *room = 0;
    return games_main(count, arguments, environment);
}

REPLACES int __libc_start_main(main_function *given, int count, char **arguments, void *start,
                               void *finish, void *loader_finish, void *stack_end);

int __libc_start_main(main_function *given, int count, char **arguments, void *start, void *finish,
                      void *loader_finish, void *stack_end) {
    games_main = given;
    return NEXT(__libc_start_main)(call_main, count, arguments, start, finish, loader_finish,
                                   stack_end);
}

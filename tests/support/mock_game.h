/* A game whose whole logic is one line of Python. It speaks only protocol 1, so its branches are
 * replays, and every field counts as drawn. */
#pragma once

#include "tests/support/shell.h"

/* Runs STEP on each frame, and reports every variable that it or START makes. */
static const char mock[] =
    "import os, sys\n"
    "out = open(os.environ['RETICK_OUT'], 'w')\n"
    "def say(line): print(line, file=out, flush=True)\n"
    "def row(end):\n"
    "    say(''.join(f'set {k}\\t{v!r}\\n' for k, v in own.items()) + end)\n"
    "say('hello 1 mock')\n"
    "own, env = {}, dict(os=os, sys=sys, say=say, row=row, keys=set(), t=0, n=0, options=[])\n"
    "start, step = (compile(text, 'game', 'exec') for text in open('logic').read().split('@'))\n"
    "for line in open(os.environ['RETICK_IN']):\n"
    "    verb, *rest = line.split()\n"
    "    if verb == 'option': env['options'] += rest\n"
    "    if verb == 'keydown': env['keys'].add(rest[0])\n"
    "    if verb == 'keyup': env['keys'].remove(rest[0])\n"
    "    if verb == 'frame':\n"
    "        t = int(rest[0]) / 1e9\n"
    "        env.update(d=t - env['t'], t=t, n=env['n'] + 1)\n"
    "    if verb in ('start', 'frame'):\n"
    "        exec(start if verb == 'start' else step, env, own)\n"
    "        row('done')\n";

static inline void write_game(const char *start, const char *step, const char *settings) {
    write_file("mock.py", mock);
    write_file("logic", text_of("%s@%s", start, step));
    write_file("g.lua", text_of("scenario { command = { '/usr/bin/python3', '-SE', 'mock.py' },"
                                " duration = 1, %s }",
                                settings));
}

static inline result diff(int code, const char *start, const char *step, const char *settings) {
    write_game(start, step, settings);
    return shell_exits(code, "retick diff g.lua -f 60,30");
}

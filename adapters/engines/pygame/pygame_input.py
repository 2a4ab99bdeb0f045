"""Hands each line of input to its device."""
from __future__ import annotations

import pygame

from pygame_clock import Timeline
from pygame_gamepad import Gamepad
from pygame_keyboard import Keyboard
from pygame_mouse import Mouse
from pygame_queue import Queue


class Input:
    def __init__(self, timeline: Timeline) -> None:
        self.queue = queue = Queue(timeline)
        self.keyboard, self.mouse, self.gamepad = Keyboard(queue), Mouse(queue), Gamepad(queue)
        timeline.on_frame += [self.keyboard.start_frame, self.mouse.start_frame, queue.start_frame]
        real_quit = pygame.quit

        def quit() -> None:
            timers, repeat = queue.timers, self.keyboard.repeat
            real_quit()
            queue.reset()
            self.keyboard.repeat = (0, 0)
            if timeline.link.as_first_release:
                queue.timers, self.keyboard.repeat = timers, repeat

        vars(pygame).update(quit=quit)

    def deliver(self, kind: str, argument: str) -> None:
        words, down = argument.split(), kind.endswith("down")
        moves = {"pointermove": self.mouse.move_to, "motion": self.mouse.move_by,
                 "wheel": self.mouse.scroll}
        if kind in ("keydown", "keyup"):
            self.keyboard.move(argument, down)
        elif kind == "text":
            self.keyboard.type(argument)
        elif kind in moves:
            moves[kind](*map(float, words))
        elif kind in ("pointerdown", "pointerup"):
            self.mouse.click("left", down, *map(float, words))
        elif kind in ("mousedown", "mouseup"):
            self.mouse.click(words[0], down, *map(float, words[1:]))
        elif kind in ("paddown", "padup", "padaxis"):
            self.gamepad.move(words[0], float(words[1] if kind == "padaxis" else down))

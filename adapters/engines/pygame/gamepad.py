"""A scripted gamepad, as pygame.joystick shows an Xbox 360's. The machine's own are hidden."""
from __future__ import annotations

from typing import Any, Callable

import pygame

from ...runtimes.python.devices import PAD_AXES as AXES
from ...runtimes.python.devices import PAD_BUTTONS as BUTTONS
from ...runtimes.python.devices import PAD_GUID, PAD_NAME
from .queue import Queue

FACTS = {"id": 0, "instance_id": 0, "name": PAD_NAME, "power_level": "wired", "guid": PAD_GUID,
         "numaxes": len(AXES), "numbuttons": len(BUTTONS), "numhats": 1, "numballs": 0}


def pick(items: Any, index: int, noun: str) -> Any:
    if not 0 <= index < len(items):
        raise pygame.error(f"Invalid joystick {noun}")
    return items[index]


class Gamepad:
    def __init__(self, queue: Queue) -> None:
        self.queue = queue
        self.plugged = self.opened = False
        self.on_move: Callable[[str], None] = lambda name: None
        self.values: dict[str, float] = {}
        kind = joystick_type(self)
        vars(pygame.joystick).update(get_count=lambda: int(self.plugged), Joystick=kind,
                                     JoystickType=kind)
        if hasattr(pygame, "Joystick"):
            setattr(pygame, "Joystick", kind)
        if queue.timeline.link.setting("gamepad"):
            self.plug_in()

    def plug_in(self) -> None:
        self.plugged = True
        self.queue.add(pygame.JOYDEVICEADDED, device_index=0, guid=FACTS["guid"])

    def button(self, name: str) -> int:
        return int(self.values.get(name, 0))

    def axis(self, name: str) -> float:
        """In SDL's 16 bits. A trigger rests at -1."""
        value = self.values.get(name, 0)
        value = 2 * value - 1 if name.startswith("trigger") else value
        return min(round(value * 32768), 32767) / 32768

    def hat(self) -> tuple[int, int]:
        return (self.button("dpright") - self.button("dpleft"),
                self.button("dpup") - self.button("dpdown"))

    def move(self, name: str, value: float) -> None:
        before, self.values[name] = self.values.get(name, 0), value
        if value == before or not self.opened:
            return
        self.on_move(name)
        ids = {"joy": 0, "instance_id": 0}
        if name in AXES:
            self.queue.add(pygame.JOYAXISMOTION, **ids, axis=AXES.index(name),
                           value=self.axis(name))
        elif name in BUTTONS:
            self.queue.add(pygame.JOYBUTTONDOWN if value else pygame.JOYBUTTONUP, **ids,
                           button=BUTTONS.index(name))
        else:
            self.queue.add(pygame.JOYHATMOTION, **ids, hat=0, value=self.hat())


def joystick_type(pad: Gamepad) -> type:
    class Joystick:
        def __init__(self, id: int) -> None:
            if id != 0 or not pad.plugged:
                raise pygame.error("Invalid joystick device number")
            self.init()

        def init(self) -> None:
            pad.opened = True

        def quit(self) -> None:
            pad.opened = False

        def get_init(self) -> bool:
            return pad.opened

        def get_axis(self, axis_number: int) -> float:
            return pad.axis(pick(AXES, axis_number, "axis"))

        def get_button(self, button: int) -> int:
            return pad.button(pick(BUTTONS, button, "button"))

        def get_hat(self, hat_number: int) -> Any:
            return pick([pad.hat()], hat_number, "hat")

        def rumble(self, low_frequency: float, high_frequency: float, duration: int) -> bool:
            return False

        def stop_rumble(self) -> None:
            pass

        def set_led(self, color: Any) -> bool:
            return False

        def get_ball(self, ball_number: int) -> Any:
            return pick([], ball_number, "trackball")

    for name, fact in FACTS.items():
        setattr(Joystick, "get_" + name, lambda self, fact=fact: fact)
    return Joystick

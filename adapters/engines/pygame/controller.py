"""The scripted gamepad, as pygame._sdl2.controller shows it."""
from __future__ import annotations

from typing import Any

import pygame

from ...runtimes.python.devices import PAD_GUID, PAD_NAME
from ...runtimes.python.patching import Function, wrap
from .gamepad import Gamepad, pick

# In the order of SDL's numbers.
BUTTONS = """a b x y back guide start leftstick rightstick leftshoulder rightshoulder dpup dpdown
    dpleft dpright""".split()
AXES = ("leftx", "lefty", "rightx", "righty", "triggerleft", "triggerright")


def patch_controllers(pad: Gamepad, module: Any) -> None:
    def axis(name: str) -> int:
        return min(round(pad.values.get(name, 0) * 32768), 32767)

    def send(name: str) -> None:
        if name in AXES:
            pad.queue.add(pygame.CONTROLLERAXISMOTION, instance_id=0, axis=AXES.index(name),
                          value=axis(name))
        else:
            kind = pygame.CONTROLLERBUTTONDOWN if pad.button(name) else pygame.CONTROLLERBUTTONUP
            pad.queue.add(kind, instance_id=0, button=BUTTONS.index(name))

    def start(real: Function) -> None:
        real()
        if pad.plugged and not announced:
            announced.append(pad.queue.add(pygame.CONTROLLERDEVICEADDED, device_index=0,
                                           guid=PAD_GUID))

    class Controller:
        id, name = 0, PAD_NAME

        def __init__(self, device_index: int) -> None:
            self.joystick = pygame.joystick.Joystick(device_index)
            pad.on_move = send

        @classmethod
        def from_joystick(cls, joystick: Any) -> Controller:
            return cls(0)

        def as_joystick(self) -> Any:
            return self.joystick

        def attached(self) -> bool:
            return True

        def get_axis(self, axis_number: int) -> int:
            return axis(pick(AXES, axis_number, "axis"))

        def get_button(self, button: int) -> bool:
            return bool(pad.button(pick(BUTTONS, button, "button")))

        def get_mapping(self) -> dict[str, str]:
            return {}

        def set_mapping(self, mapping: dict[str, str]) -> int:
            return 0

        def __getattr__(self, name: str) -> Any:
            """Starting, quitting, rumbling and the light are the joystick's."""
            return getattr(vars(self).get("joystick"), name)

    announced: list[Any] = []
    wrap(module, "init", start)
    vars(module).update(
        Controller=Controller, get_count=lambda: int(pad.plugged),
        is_controller=lambda index: pad.plugged and index == 0,
        name_forindex=lambda index: PAD_NAME if pad.plugged and index == 0 else None)

"""A scripted gamepad, as a device under pyglet's own Joystick and Controller. The machine's own
devices are hidden."""
from __future__ import annotations

import importlib
import sys
from types import ModuleType
from typing import Any

from ...runtimes.python.devices import PAD_AXES, PAD_BUTTONS, PAD_GUID, PAD_NAME
from ...runtimes.python.patching import when_imported
from .window import Windows

AXES = dict(zip(PAD_AXES, ("x", "y", "z", "rx", "ry", "rz")))


class Gamepad:
    def __init__(self, windows: Windows) -> None:
        self.windows = windows
        self.count = len(windows.timeline.link.setting("gamepad")[:1])
        self.devices: list[Any] = []
        self.values = dict.fromkeys(("dpup", "dpdown", "dpleft", "dpright"), 0.0)
        when_imported("pyglet.input.base", self.stand_in_for_linux)

    def move(self, name: str, value: float) -> None:
        def set_controls() -> None:
            values = self.values
            values[name] = value
            values.update(hat_x=values["dpright"] - values["dpleft"],
                          hat_y=values["dpdown"] - values["dpup"])
            for device in self.devices:
                for key in values if device.is_open else ():
                    if key in device.controls:
                        device.controls[key].value = values[key]

        self.windows.arrived.append(set_controls)

    def stand_in_for_linux(self, base: Any) -> None:
        def new_device() -> Any:
            controls = {name: base.Button(None, name) for name in PAD_BUTTONS}
            for name, axis in {**AXES, "hat_x": "hat_x", "hat_y": "hat_y"}.items():
                controls[name] = base.AbsoluteAxis(axis, 0 if "trigger" in name else -1, 1,
                                                   inverted=axis == "hat_y")
            for control in controls.values():
                control._value = 0
            device = base.Device(None, PAD_NAME)
            vars(device).update(controls=controls, get_controls=lambda: list(controls.values()),
                                get_guid=lambda: PAD_GUID, id_product="0x28e", connected=True)
            self.devices.append(device)
            return device

        def get_devices(display: Any = None) -> list[Any]:
            return [new_device() for _ in range(self.count)]

        def get_controllers(display: Any = None) -> list[Any]:
            mapping = importlib.import_module("pyglet.input.controller").get_mapping(PAD_GUID)
            return [base.Controller(device, mapping) for device in get_devices()]

        def start_manager(manager: Any, display: Any = None) -> None:
            manager.get_controllers = get_controllers().copy

        linux = sys.modules["pyglet.input.linux"] = ModuleType("pyglet.input.linux")
        vars(linux).update(
            get_devices=get_devices, get_controllers=get_controllers,
            get_joysticks=lambda display=None: list(map(base.Joystick, get_devices())),
            get_tablets=lambda display=None: [],
            ControllerManager=type("ControllerManager", (base.ControllerManager,),
                                   {"__init__": start_manager}))

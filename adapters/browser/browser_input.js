// Scripted keys and pointer, as DOM events.

// Each code's `keyCode` and `key`, where they do not follow from the code.
const KEYS = Object.fromEntries(
    ("Backspace 8,Tab 9,Enter 13,NumpadEnter 13 Enter,ShiftLeft 16 Shift,ShiftRight 16 Shift," +
     "ControlLeft 17 Control,ControlRight 17 Control,AltLeft 18 Alt,AltRight 18 Alt,Pause 19," +
     "CapsLock 20,Escape 27,PageUp 33,PageDown 34,End 35,Home 36,ArrowLeft 37,ArrowUp 38," +
     "ArrowRight 39,ArrowDown 40,Insert 45,Delete 46,MetaLeft 91 Meta,MetaRight 92 Meta," +
     "NumpadMultiply 106 *,NumpadAdd 107 +,NumpadSubtract 109 -,NumpadDecimal 110 .," +
     "NumpadDivide 111 /,Semicolon 186 ;,Equal 187 =,Minus 189 -,Period 190 .,Slash 191 /," +
     "Backquote 192 `,BracketLeft 219 [,Backslash 220 \\,BracketRight 221 ],Quote 222 '")
        .split(",")
        .map(entry => entry.split(" "))
        .map(([code, keyCode, key = code]) => [code, [Number(keyCode), key]]));
Object.assign(KEYS, {Space: [32, " "], Comma: [188, ","]});

const held = new Set();
let pointer = {x: 0, y: 0}, pressedOn = null;
const isHeld = name => held.has(name + "Left") || held.has(name + "Right");

function identify(code) {
    const [, kind, rest] = code.match(/^(Key|Digit|Numpad|F)(\d+|[A-Z])$/) ?? [];
    if (kind === "F") return [111 + Number(rest), code];
    if (kind)
        return [
            kind === "Numpad" ? 96 + Number(rest) : rest.charCodeAt(0),
            isHeld("Shift") ? rest : rest.toLowerCase()
        ];
    return KEYS[code] ?? [0, code];
}

function fire(target, type, name, details) {
    return target.dispatchEvent(new type(name, {
        bubbles: true,
        cancelable: true,
        composed: true,
        view: window,
        shiftKey: isHeld("Shift"),
        ctrlKey: isHeld("Control"),
        altKey: isHeld("Alt"),
        ...details,
    }));
}

function keyEvent(name, code) {
    held[name === "keydown" ? "add" : "delete"](code);
    const [keyCode, key] = identify(code);
    const target = document.activeElement ?? document;
    const allowed = fire(target, KeyboardEvent, name, {code, key, keyCode, which: keyCode});
    if (allowed && name === "keydown" && (key.length === 1 || key === "Enter")) {
        const charCode = key === "Enter" ? 13 : key.charCodeAt(0);
        fire(
            target, KeyboardEvent, "keypress",
            {code, key, charCode, keyCode: charCode, which: charCode});
    }
}

function pointerEvent(name, x, y) {
    const moved = x !== pointer.x || y !== pointer.y;
    if (moved && name !== "pointermove") pointerEvent("pointermove", x, y);
    const target = document.elementFromPoint(x, y) ?? document.documentElement;
    const down = name === "pointerdown" || (name === "pointermove" && pressedOn !== null);
    const details = {
        clientX: x,
        clientY: y,
        movementX: x - pointer.x,
        movementY: y - pointer.y,
        buttons: Number(down),
        pointerId: 1,
        pointerType: "mouse",
        isPrimary: true,
    };
    pointer = {x, y};
    fire(target, PointerEvent, name, details);
    fire(target, MouseEvent, name.replace("pointer", "mouse"), details);
    if (name === "pointerdown") {
        pressedOn = target;
        target.focus?.();
    } else if (name === "pointerup") {
        if (pressedOn === target) fire(target, PointerEvent, "click", details);
        pressedOn = null;
    }
}

// These need a real pointer or a real gesture, and would throw.
for (const name of ["setPointerCapture", "releasePointerCapture", "requestPointerLock"])
    Element.prototype[name] = () => {};
Document.prototype.hasFocus = () => true;

retick.deliver = ([name, ...args]) => {
    if (name.startsWith("key"))
        keyEvent(name, args[0]);
    else if (name.startsWith("pointer"))
        pointerEvent(name, Number(args[0]), Number(args[1]));
};

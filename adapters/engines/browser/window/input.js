// Scripted keys, text and mouse, as DOM events.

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

const {frames, screen} = retick;
const held = new Set();
const BUTTONS = {
    left: [0, 1],
    middle: [1, 4],
    right: [2, 2],
    back: [3, 8],
    forward: [4, 16]
};
const NOTCH = 120;  // Pixels of scrolling.
const pressedOn = {};
let pointer = {x: 0, y: 0}, buttons = 0, clickedIn = null;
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

const windowOf = node => (node.ownerDocument ?? node).defaultView;

function fire(target, type, name, details) {
    const view = windowOf(target);
    return target.dispatchEvent(new view[type](name, {
        bubbles: true,
        cancelable: true,
        composed: true,
        view,
        shiftKey: isHeld("Shift"),
        ctrlKey: isHeld("Control"),
        altKey: isHeld("Alt"),
        ...details,
    }));
}

const wantsKeys = window => [window, window.document, window.document.body,
                             ...window.document.querySelectorAll("canvas")]
                                .some(
                                    target => ["keydown", "keyup", "keypress"].some(
                                        type => retick.listensTo(target, type)));

// Until something has the focus, keys go to a frame that listens for them, as a player would click
// on it.
function focused(window = top) {
    const element = window.document.activeElement ?? window.document,
          inner = frames.within(element);
    if (inner) return focused(inner);
    if (window !== top || element !== document.body || retick.realms.size === 1) return element;
    const chosen = retick.realms.has(clickedIn) && wantsKeys(clickedIn) ?
        clickedIn :
        [...retick.realms].findLast(wantsKeys);
    return chosen && chosen !== top ? focused(chosen) : element;
}

function fireKey(name, code, key, keyCode) {
    const target = focused();
    const allowed = fire(target, "KeyboardEvent", name, {code, key, keyCode, which: keyCode});
    if (!allowed || name !== "keydown" || !([...key].length === 1 || key === "Enter")) return false;
    const charCode = key === "Enter" ? 13 : key.codePointAt(0);
    return fire(
        target, "KeyboardEvent", "keypress",
        {code, key, charCode, keyCode: charCode, which: charCode});
}

function keyEvent(name, code) {
    held[name === "keydown" ? "add" : "delete"](code);
    const [keyCode, key] = identify(code);
    fireKey(name, code, key, keyCode);
}

// A page learns of text from key events, or from the field that has the focus.
function type(text) {
    for (const letter of text) {
        if (fireKey("keydown", "", letter, 0))
            windowOf(focused()).document.execCommand("insertText", false, letter);
        fireKey("keyup", "", letter, 0);
    }
}

function elementAt(window) {
    const {x, y} = frames.offsetOf(window), {document} = window;
    const element =
        document.elementFromPoint(pointer.x - x, pointer.y - y) ?? document.documentElement;
    return frames.within(element) ? elementAt(frames.within(element)) : element;
}

const underPointer =
    () => [screen.lockedTo, screen.capturedBy].find(one => one && windowOf(one)) ?? elementAt(top);

function mouseDetails(target, more) {
    const {x, y} = frames.offsetOf(windowOf(target));
    const device = {pointerId: 1, pointerType: "mouse", isPrimary: true};
    return {clientX: pointer.x - x, clientY: pointer.y - y, buttons, ...device, ...more};
}

function move(movementX, movementY) {
    const target = underPointer(), details = mouseDetails(target, {movementX, movementY});
    fire(target, "PointerEvent", "pointermove", details);
    fire(target, "MouseEvent", "mousemove", details);
}

function moveTo(x, y, always) {
    const from = pointer;
    pointer = {x: Number(x), y: Number(y)};
    if (always || pointer.x !== from.x || pointer.y !== from.y)
        move(pointer.x - from.x, pointer.y - from.y);
}

function click(way, name, x, y) {
    moveTo(x, y, false);
    const [button, bit] = BUTTONS[name], others = buttons & ~bit;
    buttons = way === "down" ? others | bit : others;
    const target = underPointer(), details = mouseDetails(target, {button});
    fire(target, "PointerEvent", others ? "pointermove" : "pointer" + way, details);
    fire(target, "MouseEvent", "mouse" + way, details);
    if (way === "down") target.focus?.();
    if (way === "down") clickedIn = windowOf(target);
    if (!buttons) screen.capturedBy = null;
    if (way === "down" && name === "right") fire(target, "PointerEvent", "contextmenu", details);
    if (way === "up" && pressedOn[name] === target)
        fire(target, "PointerEvent", name === "left" ? "click" : "auxclick", details);
    pressedOn[name] = way === "down" ? target : null;
}

function scroll(x, y) {
    const target = underPointer();
    fire(
        target, "WheelEvent", "wheel",
        mouseDetails(target, {deltaX: NOTCH * x, deltaY: 0 - NOTCH * y}));
}

retick.inputs = {
    keydown: code => keyEvent("keydown", code),
    keyup: code => keyEvent("keyup", code),
    text: (...words) => type(words.join(" ")),
    pointermove: (x, y) => moveTo(x, y, true),
    pointerdown: (x, y) => click("down", "left", x, y),
    pointerup: (x, y) => click("up", "left", x, y),
    mousedown: (...what) => click("down", ...what),
    mouseup: (...what) => click("up", ...what),
    motion: (x, y) => move(Number(x), Number(y)),
    wheel: scroll,
};
retick.deliver = ([name, ...args]) => retick.inputs[name]?.(...args);

// For `retick play`: keeps real time, and passes on what the player does in the real window. The
// game gets none of it until retick sends it back.
const SHORTEST_FRAME_MS = 2, NOTCH = 120;
const BUTTONS = ["left", "middle", "right", "back", "forward"];
const realNow = Performance.prototype.now.bind(performance);
const realFrame = requestAnimationFrame.bind(window);
const heard = (...words) => retick.started && retick.say("heard " + words.join(" "));
let started;

function placeOf({view, clientX, clientY}) {
    const {x, y} = retick.frames.offsetOf(view);
    return [Math.round(clientX + x), Math.round(clientY + y)];
}

function click(way, event) {
    const {button} = event;
    heard(...button ? ["mouse" + way, BUTTONS[button]] : ["pointer" + way], ...placeOf(event));
}

const HEARERS = {
    keydown: ({code, repeat}) => code && !repeat && heard("keydown", code),
    keyup: ({code}) => code && heard("keyup", code),
    mousedown: event => click("down", event),
    mouseup: event => click("up", event),
    mousemove: event => retick.screen.lockedTo ? heard("motion", event.movementX, event.movementY) :
                                                 heard("pointermove", ...placeOf(event)),
    wheel: event => heard("wheel", event.deltaX / NOTCH, 0 - event.deltaY / NOTCH),
};
const UNHEARD = "keypress click auxclick dblclick contextmenu focus blur resize visibilitychange " +
    "pointerdown pointerup pointermove pointerover pointerout pointerenter pointerleave " +
    "mouseover mouseout mouseenter mouseleave";

function hear(event) {
    const {type} = event;
    if (!event.isTrusted || (/focus|blur/.test(type) && event.target !== event.currentTarget))
        return;
    HEARERS[type]?.(event);
    event.stopImmediatePropagation();
    if (!type.startsWith("pointer")) event.preventDefault();
}

retick.inEachDocument(window => {
    for (const type of retick.setup.play ? [...Object.keys(HEARERS), ...UNHEARD.split(" ")] : [])
        retick.listen.call(window, type, hear, {capture: true, passive: false});
});

retick.awaitDisplay = async () => {
    started ??= realNow();
    await new retick.Promise(realFrame);
    const end = Math.max(realNow() - started, retick.clock.now() + SHORTEST_FRAME_MS);
    retick.say("until " + Math.round(end * 1e6));
};

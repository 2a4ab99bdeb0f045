// For autoplay: the picture in the pixels that a click names, and the elements that can be clicked.
const {frames, picture} = retick;
const CONTROLS = "a[href], button, summary, label, select, [role=button], input:not([type=hidden])";
const PRESSES = ["click", "pointerdown", "pointerup", "mousedown", "mouseup"];
const MOST_ELEMENTS = 2000;
const boxes = new Map();  // Until this picture is over.

function boxOf(element) {
    if (!boxes.has(element)) {
        const {x, y} = frames.offsetOf(element.ownerDocument.defaultView);
        const {left, top, width, height} = element.getBoundingClientRect();
        boxes.set(element, {left: left + x, top: top + y, width, height});
    }
    return boxes.get(element);
}

// A canvas may be shown anywhere, and at any size.
function placeOnPage(thing, canvas) {
    const {left, top, width, height} = thing;
    if (!canvas.isConnected) return thing;
    const box = boxOf(canvas), across = box.width / canvas.width, down = box.height / canvas.height;
    return {
        left: box.left + left * across,
        top: box.top + top * down,
        width: width * across,
        height: height * down,
    };
}

function canBeHit(element) {
    const {left, top, width, height} = element.getBoundingClientRect();
    const hit = element.ownerDocument.elementFromPoint(left + width / 2, top + height / 2);
    return width > 0 && height > 0 && element.contains(hit);
}

const takesPresses = element =>
    element.matches(CONTROLS) || PRESSES.some(type => retick.listensTo(element, type));

function add(what, element) {
    const within = {width: Infinity, height: Infinity};
    picture.add(retick.setup.page + ":0", what, "", {...boxOf(element), colour: [], within});
}

// The first button is drawn last, as autoplay starts with what lies on top.
function draw() {
    const elements = frames.documents().flatMap(
        one => [...one.querySelectorAll("body *")].slice(0, MOST_ELEMENTS));
    const isCanvas = element => element.localName === "canvas";
    for (const canvas of elements.filter(isCanvas)) add("canvas", canvas);
    for (const element of elements.reverse()) {
        if (!isCanvas(element) && takesPresses(element) && canBeHit(element))
            add("button", element);
    }
    boxes.clear();
}

if (retick.setup.targets) Object.assign(picture, {place: placeOnPage, drawTargets: draw});

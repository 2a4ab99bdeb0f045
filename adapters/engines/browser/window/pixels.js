// The game's pixels, for a report: those of its canvas, or else a screenshot of its elements. It is
// loaded before drawing is listened to.
const {frames, picture, rewind} = retick;
const LARGEST_IMAGE = 512, SMALLEST_STAGE = 64, PIECE_OF_TEXT = 1000;
const {drawImage, fillRect} = OffscreenCanvasRenderingContext2D.prototype;
const {atob, Blob, createImageBitmap, TextDecoder} = window;
const HEX = Uint16Array.from({length: 256}, (_, byte) => {
    const digits = byte.toString(16).padStart(2, "0");
    return digits.charCodeAt(0) | digits.charCodeAt(1) << 8;
});
let stage;  // The part of the page that a screenshot shows; null for a canvas. A branch keeps it.
rewind.onBegin.push(() => stage = undefined);

// `paint` fills a picture of the size that it is given.
function lineOf(width, height, paint) {
    const step = Math.ceil(Math.max(width, height) / LARGEST_IMAGE);
    const size = [Math.ceil(width / step), Math.ceil(height / step)];
    const pen = new OffscreenCanvas(...size).getContext("2d", {willReadFrequently: true});
    paint(pen, size);
    const {data} = pen.getImageData(0, 0, ...size), digits = new Uint16Array(data.length / 4 * 3);
    for (let at = 0, to = 0; at < data.length; at++) {
        if (at % 4 < 3) digits[to++] = HEX[data[at]];
    }
    return `pixels ${size.join(" ")} ${width} ${height} ${new TextDecoder().decode(digits)}`;
}

// A canvas is often clear where the page shows through.
function backgroundOf(element) {
    if (!element) return "white";
    const {backgroundColor} = getComputedStyle(element);
    return backgroundColor.endsWith(", 0)") ? backgroundOf(element.parentElement) : backgroundColor;
}

// Canvases of the largest size are layers of one picture.
function findLayers() {
    const all = frames.documents()
                    .flatMap(one => [...one.querySelectorAll("canvas")])
                    .filter(one => one.checkVisibility() && !picture.isInMeter(one));
    const area = Math.max(1, ...all.map(one => one.width * one.height));
    return all.filter(one => one.width * one.height === area);
}

function sendCanvas(layers) {
    retick.say(lineOf(layers[0].width, layers[0].height, (pen, size) => {
        Object.assign(pen, {fillStyle: backgroundOf(layers[0]), imageSmoothingEnabled: false});
        fillRect.call(pen, 0, 0, ...size);
        layers.forEach(layer => drawImage.call(pen, layer, 0, 0, ...size));
    }));
}

// The box of the innermost element that holds all those that the game has changed.
function boxAround(changed) {
    const isStage = element => changed.every(one => one === element || element.contains(one)) &&
        Math.min(element.offsetWidth, element.offsetHeight) >= SMALLEST_STAGE;
    let element = changed[0]?.parentElement;
    while (element && !isStage(element)) element = element.parentElement;
    const whole = new DOMRect(0, 0, innerWidth, innerHeight);
    const isPart = element?.ownerDocument === document && !element.contains(document.body);
    const box = isPart ? element.getBoundingClientRect() : whole;
    const left = Math.max(0, Math.round(box.left)), top = Math.max(0, Math.round(box.top));
    const width = Math.min(whole.width, Math.round(box.right)) - left;
    const height = Math.min(whole.height, Math.round(box.bottom)) - top;
    return Math.min(width, height) < SMALLEST_STAGE ? whole : {left, top, width, height};
}

// A canvas is the game, unless it is a small part of what the game has drawn with elements.
function chooseStage(changed, [canvas]) {
    if (!canvas) return boxAround(changed);
    const areaOf = element => element.offsetWidth * element.offsetHeight;
    const moved = changed.filter(one => one.style.left || one.style.top || one.style.transform);
    const box = moved.some(one => !one.contains(canvas)) && boxAround(changed);
    return box && 16 * areaOf(canvas) < box.width * box.height ? box : null;
}

// retick withholds pixels once a text has had a secret, so it hears all that a screenshot shows.
function tellTexts() {
    for (const one of frames.documents()) {
        const fields = [...one.querySelectorAll("input, textarea")].map(field => field.value);
        for (const text of [one.body?.innerText ?? "", ...fields]) {
            for (let at = 0; at < text.length; at += PIECE_OF_TEXT / 2)
                retick.say(`drew \ttext\t${retick.names.spell(text.substr(at, PIECE_OF_TEXT))}\t`);
        }
    }
}

retick.pixels = {
    // Call it before the elements are drawn, as their boxes count from the stage's corner.
    prepare(changed) {
        if (stage === undefined) stage = chooseStage(changed, findLayers());
        picture.place =
            stage && (box => ({...box, left: box.left - stage.left, top: box.top - stage.top}));
    },

    // A screenshot comes from outside the page, and takes the place of this line.
    send() {
        const layers = stage ? [] : findLayers();
        if (layers.length) return sendCanvas(layers);
        if (!stage) return;
        tellTexts();
        retick.say("screenshot");
        retick.outcome.wantsScreenshot = true;
    },
};

retick.lineOfScreenshot = async png => {
    const bytes = Uint8Array.from(atob(png), letter => letter.charCodeAt(0));
    const image = await createImageBitmap(new Blob([bytes]));
    const {left, top, width, height} = stage;
    return lineOf(
        width, height,
        (pen, size) => drawImage.call(pen, image, left, top, width, height, 0, 0, ...size));
};

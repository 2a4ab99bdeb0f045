// The pixels of the game's canvas, for a report. It is loaded before drawing is listened to.
const LARGEST_IMAGE = 512;
const HEX = Array.from({length: 256}, (_, byte) => byte.toString(16).padStart(2, "0"));
const {drawImage, fillRect} = OffscreenCanvasRenderingContext2D.prototype;

// A canvas is often clear where the page shows through.
function backgroundOf(element) {
    if (!element) return "white";
    const {backgroundColor} = getComputedStyle(element);
    return backgroundColor.endsWith(", 0)") ? backgroundOf(element.parentElement) : backgroundColor;
}

// Canvases of the largest size are layers of one picture.
retick.sendPixels = () => {
    const all = retick.frames.documents()
                    .flatMap(one => [...one.querySelectorAll("canvas")])
                    .filter(one => one.checkVisibility());
    const area = Math.max(0, ...all.map(one => one.width * one.height));
    const layers = all.filter(one => one.width * one.height === area);
    if (!area) return;
    const {width, height} = layers[0], step = Math.ceil(Math.max(width, height) / LARGEST_IMAGE);
    const size = [Math.ceil(width / step), Math.ceil(height / step)];
    const pen = new OffscreenCanvas(...size).getContext("2d", {willReadFrequently: true});
    Object.assign(pen, {fillStyle: backgroundOf(layers[0]), imageSmoothingEnabled: false});
    fillRect.call(pen, 0, 0, ...size);
    layers.forEach(layer => drawImage.call(pen, layer, 0, 0, ...size));
    const {data} = pen.getImageData(0, 0, ...size), digits = [];
    for (let at = 0; at < data.length; at += 4)
        digits.push(HEX[data[at]] + HEX[data[at + 1]] + HEX[data[at + 2]]);
    retick.say(`pixels ${size.join(" ")} ${width} ${height} ${digits.join("")}`);
};

// What the game draws in a frame, call by call, in the page's pixels.
const {names, code} = retick;
const NEARLY_ALL = 0.9;
const round = number => Math.round(number * 1e5) / 1e5 || 0;
const spaced = number => " " + round(number);

// A library's FPS panel is no part of the game, and its graph rightly moves on with each frame.
const meters = new Set();
retick.hooks.meter = element => {
    meters.add(element);
    return element;
};
const isInMeter = node => Boolean(node) && (meters.has(node) || isInMeter(node.parentNode));

// To keep a panel up to date costs more than a small game does, so its parts stop taking changes.
function freezeMeters() {
    for (const part of [...meters].filter(one => meters.has(one.parentNode))) {
        const dummies = {style: {}, innerHTML: "", textContent: "", appendChild: child => child};
        Object.defineProperties(part, Object.getOwnPropertyDescriptors(dummies));
    }
}

// Only the order of the calls needs a canvas's name, and experiments do not go by that.
const serials = new WeakMap();
let canvases = 0;
function surfaceOf(canvas) {
    if (retick.setup.study || !canvas.getContext) return "";
    if (!serials.has(canvas)) serials.set(canvas, ++canvases);
    return serials.get(canvas);
}

retick.picture = {
    isInMeter,
    isRecording: false,
    // Without a GPU, drawing takes nearly all the time. So once the game has loaded it is skipped,
    // unless the pixels may be read: those on the screen by the game, or any others by anything.
    isRead: false,
    skipsAll: false,
    skipsScreen: false,
    // `hopes` is for a game that names a way to read pixels, but has yet to read those on the
    // screen.
    start({gameReads, anyReads, hopes}) {
        const skipsScreen = !gameReads || hopes;
        Object.assign(this, {isRead: gameReads, skipsScreen, skipsAll: !gameReads && !anyReads});
        freezeMeters();
    },

    digest(text) {
        let sum = 0;
        for (let at = 0; at < text.length; at++)
            sum = (Math.imul(sum, 31) + text.charCodeAt(at)) | 0;
        return (sum >>> 0).toString(36);
    },

    // A loop that catches up draws its frame again from the first line on, and a player sees only
    // the last pass. This is called before a line clears or covers a canvas.
    backdrop: null,
    cover(site, canvas) {
        const {backdrop} = this, {lines} = retick;
        if (!backdrop || backdrop.site !== site || backdrop.canvas !== canvas) {
            this.backdrop ??= {site, canvas, at: lines.length};
        } else if (retick.setup.study && !lines.at(-1)?.startsWith(`drew ${site}\t`)) {
            lines.push(...lines.splice(backdrop.at).filter(line => !line.startsWith("drew ")));
        }
    },

    // With no site, it is the game's running line. An engine that draws by itself has none.
    add(site, what, text,
        {left, top, width, height, angle = 0, colour, more = [], within, penSize, surface}) {
        if (meters.has(within)) return;
        site ||= code.site() || retick.setup.page + ":0";
        if (width * height >= NEARLY_ALL * within.width * within.height)
            this.cover(site, within);
        else
            this.backdrop ??= {};
        const reach = Math.max(Math.abs(width), Math.abs(height));
        const margin = text ? within.width : angle || width < 0 || height < 0 ? 2 * reach : 0;
        if (left > within.width + margin || top > within.height + margin ||
            left + width < -margin || top + height < -margin)
            return retick.say("drew " + site);
        const turn = angle * Math.max(reach, 20) / 2;
        if (this.place)
            ({left, top, width, height} = this.place({left, top, width, height}, within));
        let numbers = round(left) + spaced(top) + spaced(width) + spaced(height) + spaced(turn);
        for (const number of colour) numbers += spaced(number);
        for (const number of more) numbers += spaced(number);
        surface ??= surfaceOf(within);
        if (penSize || surface) numbers += `\t${penSize ? round(penSize) : ""}\t${surface}`;
        retick.say(`drew ${site}\t${what}\t${text ? names.spell(text) : ""}\t${numbers}`);
    },
};

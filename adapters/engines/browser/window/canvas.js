// The picture of a 2D canvas. The game's own draw functions always run, as games change their
// state in them.
const {picture, rewind} = retick;
const stale = new Set();  // Canvases on the screen whose drawing has been skipped.
const contexts = new Set(), looks = new WeakMap(), colours = new Map(), faces = new Map();
const shapes = new WeakMap();  // The points of each Path2D.
const isShape = retick.instanceTest("Path2D");
let path = [], repainted = new Set();

function colourOf(style, alpha) {
    if (typeof style !== "string") return [0, 0, 0, alpha * 255];
    if (!colours.has(style)) {
        const parts = style[0] === "#" ? style.match(/\w\w/g).map(pair => parseInt(pair, 16)) :
                                         style.match(/[\d.]+/g).map(Number);
        colours.set(style, parts);
    }
    const [red, green, blue, opacity = 1] = colours.get(style);
    return [red, green, blue, opacity * alpha * 255];
}

function lookOf(image) {
    const {src} = image;
    if (looks.get(image)?.src !== src || !looks.has(image))
        looks.set(
            image, {src, digest: src?.startsWith("blob:") ? "image" : picture.digest(src ?? "")});
    return looks.get(image).digest;
}

function mannerOf({globalCompositeOperation: blend}, style) {
    const paint = style && typeof style !== "string" ? " textured" : "";
    return blend === "source-over" ? paint : `${paint} ${blend === "lighter" ? "add" : blend}`;
}

function faceOf({font}) {
    if (!faces.has(font)) {
        const [px, size] = font.match(/([\d.]+)px/) ?? ["", 0], rest = font.replace(px, "").trim();
        const face = rest === "sans-serif" ? "" : " font" + picture.digest(rest);
        faces.set(font, {face, size: Number(size)});
    }
    return faces.get(font);
}

function addBox(pen, what, text, style, [x, y, width, height, ...more], penSize = 0) {
    const {a, b, c, d, e, f} = pen.getTransform();
    picture.add("", what + mannerOf(pen, style), text, {
        penSize: penSize && penSize * Math.hypot(c, d),
        left: a * x + c * y + e,
        top: b * x + d * y + f,
        width: width * Math.hypot(a, b),
        height: height * Math.hypot(c, d),
        angle: Math.atan2(b, a) || (a * d < b * c ? Math.PI : 0),
        colour: colourOf(style, pen.globalAlpha),
        more,
        within: pen.canvas,
    });
}

function addPath(pen, what, style, shape, penSize = 0) {
    let points = path;
    if (isShape(shape)) {
        // One that was made from SVG's text has no known points.
        if (!shapes.get(shape)?.length)
            return addBox(pen, what, "", style, [0, 0, 100, 100], penSize);
        points = transformed(pen.getTransform(), shapes.get(shape));
    }
    if (!points.length) return;
    let [left, top] = points, [right, bottom] = points;
    for (let at = 2; at < points.length; at += 2) {
        left = Math.min(left, points[at]), right = Math.max(right, points[at]);
        top = Math.min(top, points[at + 1]), bottom = Math.max(bottom, points[at + 1]);
    }
    const {c = 0, d = 0} = penSize ? pen.getTransform() : {};
    picture.add("", what + mannerOf(pen, style), "", {
        penSize: penSize * Math.hypot(c, d),
        left,
        top,
        width: right - left,
        height: bottom - top,
        colour: colourOf(style, pen.globalAlpha),
        more: [...points.slice(0, 2), ...points.slice(-2)],
        within: pen.canvas,
    });
}

function transformed({a = 1, b = 0, c = 0, d = 1, e = 0, f = 0}, points, into = []) {
    for (let at = 0; at < points.length; at += 2)
        into.push(a * points[at] + c * points[at + 1] + e, b * points[at] + d * points[at + 1] + f);
    return into;
}

function pointsOf(shape) {
    if (!shapes.has(shape)) shapes.set(shape, []);
    return retick.hooks.keep(shapes.get(shape));
}

// A Path2D is placed only when it is drawn, and a pen's own path as it is made.
function extendPath(owner, ...points) {
    isShape(owner) ? pointsOf(owner).push(...points) :
                     transformed(owner.getTransform(), points, path);
}

function addEllipse(pen, x, y, across, down, turn, from, to) {
    const on = angle => [x + across * Math.cos(angle + turn), y + down * Math.sin(angle + turn)];
    extendPath(pen, ...on(from), x - across, y - down, x + across, y + down, ...on(to));
}

const addRectangle = (pen, x, y, width, height) => extendPath(pen, x, y, x + width, y + height);

function addText(pen, what, style, text, x, y, ...more) {
    const {face, size} = faceOf(pen), {textAlign, textBaseline} = pen;
    const align = textAlign === "start" || textAlign === "left" ? "" : " " + textAlign;
    const line = textBaseline === "alphabetic" ? "" : " " + textBaseline;
    addBox(pen, what + face + align + line, String(text), style, [x, y, 0, 0, ...more], size);
}

const RECORDERS = {
    clearRect(pen, ...box) {
        if (!isWhole(pen, box)) return;
        picture.cover(retick.code.site(), pen.canvas);
        if (!retick.setup.study) addBox(pen, "clear", "", "rgba(0, 0, 0, 0)", [0, 0, 0, 0]);
    },
    fillRect: (pen, ...box) =>
        addBox(pen, isWhole(pen, box) ? "clear" : "rectangle", "", pen.fillStyle, box),
    strokeRect: (pen, ...box) =>
        addBox(pen, "rectangle outline", "", pen.strokeStyle, box, pen.lineWidth),
    fillText: (pen, text, x, y) => addText(pen, "text", pen.fillStyle, text, x, y),
    strokeText: (pen, text, x, y) =>
        addText(pen, "text outline", pen.strokeStyle, text, x, y, pen.lineWidth),
    fill: (pen, shape) => addPath(pen, "path", pen.fillStyle, shape),
    stroke: (pen, shape) => addPath(pen, "path outline", pen.strokeStyle, shape, pen.lineWidth),
    drawImage(pen, image, ...place) {
        const box = place.length === 8 ? [...place.slice(4), ...place.slice(0, 4)] :
                                         [...place, image.width, image.height].slice(0, 4);
        addBox(pen, "image" + lookOf(image), "", null, box);
    },
    putImageData(pen, {data, width, height}, x, y) {
        let sum = 0;
        for (const word of new Int32Array(data.buffer)) sum = (Math.imul(sum, 31) + word) | 0;
        addBox(pen, "pixels" + sum, "", null, [x, y, width, height]);
    },
};
const PATHS = {
    beginPath: () => path = [],
    moveTo: extendPath,
    lineTo: extendPath,
    quadraticCurveTo: extendPath,
    bezierCurveTo: extendPath,
    arcTo: (pen, ...points) => extendPath(pen, ...points.slice(0, 4)),
    rect: addRectangle,
    roundRect: addRectangle,
    ellipse: addEllipse,
    arc: (pen, x, y, radius, from, to) => addEllipse(pen, x, y, radius, radius, 0, from, to),
};

function isWhole({canvas}, [x, y, width, height]) {
    return x === 0 && y === 0 && width >= canvas.width && height >= canvas.height;
}

function keepPixels(pen) {
    const {width, height} = pen.canvas;
    if (repainted.has(pen) || !width || !height) return;
    repainted.add(pen);
    const old = pen.getImageData(0, 0, width, height);
    rewind.undo(() => pen.putImageData(old, 0, 0));
}

function listenToPens({prototype}) {
    for (const [name, record] of Object.entries({...RECORDERS, ...PATHS})) {
        const real = prototype[name], paints = name in RECORDERS;
        prototype[name] = function(...args) {
            if (picture.isRecording) record(this, ...args);
            if (picture.skipsAll) return;
            if (picture.skipsScreen && this.canvas.isConnected)
                return void (picture.isRead && stale.add(this.canvas));
            if (name === "drawImage") willRead(args[0]);
            if (rewind.branch && paints && picture.isRead) keepPixels(this);
            real.apply(this, args);
        };
    }
}

function listenToShapes(window) {
    const {prototype} = window.Path2D, {follow} = retick.loading;
    const join = (shape, other, matrix) =>
        transformed(matrix ?? {}, [...shapes.get(other) ?? []], pointsOf(shape));
    for (const name of Object.keys(PATHS).filter(one => one in prototype))
        follow(prototype, name, (shape, _, args) => PATHS[name](shape, ...args));
    follow(prototype, "addPath", (shape, _, args) => join(shape, ...args));
    window.Path2D = new Proxy(window.Path2D, {
        construct(type, args, subclass) {
            const shape = Reflect.construct(type, args, subclass);
            if (isShape(args[0])) join(shape, args[0]);
            return shape;
        },
    });
}

// The page is then played anew, with all of its drawing.
function willRead(canvas) {
    if (!picture.isRead || !stale.has(canvas)) return;
    retick.outcome.needsPixels = true;
    throw new Error("these pixels were not drawn");
}

function listenToReads(window) {
    const gl = [window.WebGLRenderingContext.prototype, window.WebGL2RenderingContext.prototype];
    const readers = [
        [window.CanvasRenderingContext2D.prototype, "getImageData isPointInPath isPointInStroke"],
        [window.HTMLCanvasElement.prototype, "toDataURL toBlob"],
        ...[window.CanvasRenderingContext2D, window.OffscreenCanvasRenderingContext2D].map(
            ({prototype}) => [prototype, "createPattern"]),
        ...gl.map(prototype => [prototype, "texImage2D texSubImage2D"]),
        [window, "createImageBitmap"],
    ];
    const check = (self, _, args) => [self?.canvas ?? self, ...args].forEach(willRead);
    for (const [owner, names] of readers)
        names.split(" ").forEach(name => retick.loading.follow(owner, name, check));
}

retick.inEachRealm(window => {
    const {CanvasRenderingContext2D: Pen, OffscreenCanvasRenderingContext2D} = window;
    [Pen, OffscreenCanvasRenderingContext2D].forEach(listenToPens);
    if (retick.setup.study || retick.setup.picture) listenToShapes(window);
    if (!retick.setup.study) return;
    listenToReads(window);
    retick.loading.follow(window.HTMLCanvasElement.prototype, "getContext", (_, context) => {
        if (!rewind.branch && context instanceof Pen) contexts.add(context);
    });
});

rewind.onBegin.push(() => {
    repainted = new Set();
    path = [];
    for (const pen of contexts) {
        const {lineWidth, font, textAlign, textBaseline, globalCompositeOperation} = pen;
        const manner = {lineWidth, font, textAlign, textBaseline, globalCompositeOperation};
        rewind.undo(() => Object.assign(pen, manner));
        rewind.undo(pen.setTransform.bind(pen, pen.getTransform()));
    }
});

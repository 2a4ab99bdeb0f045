// The picture of a WebGL canvas. Shaders do not run: a vertex's place is worked out from its
// position and from the matrices that the program was given, which are known by their usual names.
const {picture, hooks} = retick;
const MATRIX_ORDER = [/modelview|model|world|transform/i, /view|camera/i, /proj|mvp/i];
const QUAD = 6, MOST_ITEMS = 500, SAMPLES = 8, FLOAT = 0x1406, UNSIGNED_SHORT = 0x1403;
const UNSIGNED_INT = 0x1405, ARRAY_BUFFER = 0x8892, ELEMENT_ARRAY_BUFFER = 0x8893;
const DEPTH_TEST = 0x0b71;
const SKIPPED =
    /^(clear|flush|finish|tex(Sub)?Image2D|generateMipmap|blitFramebuffer|viewport|scissor|activeTexture|enable|disable|blend\w+|uniform\di[v]?)$/;

// What each context, program, buffer and vertex array has been told.
const records = new WeakMap();
function about(object) {
    if (!records.has(object)) records.set(object, {attributes: [], uniforms: {}, uploads: 0});
    return records.get(object);
}
const layoutOf = gl => about(about(gl).array ?? gl);
const attributeOf = (gl, index) => layoutOf(gl).attributes[index] ??= {};
const bound = (gl, target) => target === ELEMENT_ARRAY_BUFFER ? layoutOf(gl).indexes :
    target === ARRAY_BUFFER                                   ? about(gl).vertices :
                                                                null;

// The game's own array is read when it is drawn from, so nothing is copied.
function upload(gl, target, offset, data, from = 0) {
    const buffer = bound(gl, target);
    if (!buffer || typeof data !== "object" || !data) return;
    const record = about(buffer);
    record.bytes = data.buffer ?? data;
    record.start = (data.byteOffset ?? 0) + from * (data.BYTES_PER_ELEMENT ?? 1) - offset;
    record.uploads++;
}

function setUniform(gl, location, values) {
    const {program} = about(gl);
    if (location && program) about(program).uniforms[about(location).name] = values;
}

function readVertex({buffer, size, type, stride, offset}, index) {
    const {bytes, start} = about(buffer), width = type === FLOAT ? 4 : 1;
    const at = start + offset + index * (stride || size * width);
    if (!(at >= 0 && at + size * width <= bytes?.byteLength) || at % width) return [];
    return [...new (type === FLOAT ? Float32Array : Uint8Array)(bytes, at, size)];
}

function indexReader(gl, type, offset) {
    const {bytes, start} = about(layoutOf(gl).indexes ?? gl);
    const List = {[UNSIGNED_SHORT]: Uint16Array, [UNSIGNED_INT]: Uint32Array}[type] ?? Uint8Array;
    const list =
        new List(bytes ?? 0, 0, Math.floor((bytes?.byteLength ?? 0) / List.BYTES_PER_ELEMENT));
    return at => list[(start + offset) / List.BYTES_PER_ELEMENT + at];
}

function matricesOf(uniforms) {
    const all = Object.keys(uniforms).filter(name => uniforms[name].length >= 9);
    const named = all.filter(name => !/normal|uv|map|tex|inv|shadow|bind/i.test(name));
    const rankOf = name =>
        /modelview/i.test(name) ? 0 : MATRIX_ORDER.findLastIndex(kind => kind.test(name));
    const joined = named.find(name => /modelview/i.test(name));
    const used = named.filter(
        name => named.length === 1 ||
            (joined ? name === joined || rankOf(name) === 2 : rankOf(name) >= 0));
    return used.sort((a, b) => rankOf(a) - rankOf(b)).map(name => uniforms[name]);
}

function project({width, height}, matrices, [x = 0, y = 0, z = 0]) {
    if (!matrices.length && Math.max(Math.abs(x), Math.abs(y)) > 4) return [x, y];
    let w = 1;
    for (const m of matrices) {
        [x, y, z, w] = m.length === 9 ?
            [m[0] * x + m[3] * y + m[6], m[1] * x + m[4] * y + m[7], 0, 1] :
            [0, 1, 2, 3].map(row => m[row] * x + m[4 + row] * y + m[8 + row] * z + m[12 + row] * w);
    }
    w = Math.max(w, 0.01);
    return [(1 + x / w) * width / 2, (1 - y / w) * height / 2];
}

function attributesOf(gl, program) {
    const known = about(program).inputs ??=
        Array.from({length: gl.getProgramParameter(program, gl.ACTIVE_ATTRIBUTES)}, (_, at) => {
            const {name} = gl.getActiveAttrib(program, at);
            return {name, index: gl.getAttribLocation(program, name)};
        });
    return known.map(({name, index}) => ({name, ...layoutOf(gl).attributes[index]}))
        .filter(one => one.buffer);
}

function addItem(gl, corners, attributes, index) {
    const [xs, ys] = [0, 1].map(axis => corners.map(corner => corner[axis]));
    const left = Math.min(...xs), top = Math.min(...ys);
    const tint = attributes.find(
        one => one.size >= 3 && (one.type !== FLOAT || /colou?r|tint/i.test(one.name)));
    const colour =
        tint ? readVertex(tint, index).map(part => part * (tint.type === FLOAT ? 255 : 1)) : [];
    const others = attributes.filter(
        one => one !== tint && one.type === FLOAT && !/id$|normal/i.test(one.name));
    picture.add("", "mesh", "", {
        left,
        top,
        width: Math.max(...xs) - left,
        height: Math.max(...ys) - top,
        colour: [...colour, 0, 0, 0, 0].slice(0, 4),
        more: [
            ...corners[0], ...others.flatMap(one => readVertex(one, index)).map(part => part * 50)
        ].slice(0, 7),
        surface: about(gl).testsDepth ? "-" : undefined,
        within: gl.canvas,
    });
}

// A buffer that is filled again and again is a batch of sprites; any other is one mesh.
function record(gl, count, indexAt, instances) {
    const {program} = about(gl);
    if (!program || !count) return;
    const {uniforms} = about(program), matrices = matricesOf(uniforms);
    const all = attributesOf(gl, program),
          own = all.filter(one => Boolean(one.divisor) === instances > 1);
    const position = own.find(one => /pos/i.test(one.name)) ?? own.find(one => one.size >= 2);
    if (!position) return;
    const others = own.filter(one => one !== position);
    const corner = index => project(gl.canvas, matrices, readVertex(position, index));
    const isBatch = about(position.buffer).uploads > 1;
    const items = instances > 1 ? instances : isBatch ? Math.ceil(count / QUAD) : 1;
    for (let item = 0; item < Math.min(items, MOST_ITEMS); item++) {
        const size = isBatch ? Math.min(QUAD, count - item * QUAD) : count;
        const samples = Math.min(size, SAMPLES);
        const indexes = instances > 1 ?
            [item] :
            Array.from(
                {length: samples},
                (_, at) => indexAt(item * QUAD + Math.floor(at * size / samples)));
        addItem(gl, indexes.map(corner), others, indexes[0]);
    }
    const tints = Object.keys(uniforms).filter(
        name => /colou?r|tint|diffuse|opacity|alpha|offset/i.test(name));
    const box = {left: 0, top: 0, width: 0, height: 0, within: gl.canvas};
    for (const name of tints) {
        const colour = uniforms[name].slice(0, 4).map(part => part * 255);
        picture.add("", "uniform", "", {...box, colour, surface: name});
    }
}

const drawArrays = (gl, mode, first, count, instances) =>
    picture.isRecording && record(gl, count, at => first + at, instances ?? 1);
const drawElements = (gl, mode, count, type, offset, instances) =>
    picture.isRecording && record(gl, count, indexReader(gl, type, offset), instances ?? 1);

// Each is told of a call, which is then skipped if drawing is.
const LISTENERS = {
    drawArrays,
    drawElements,
    drawArraysInstanced: drawArrays,
    drawElementsInstanced: drawElements,
    bufferSubData: upload,
    bufferData: (gl, target, data, usage, from) => upload(gl, target, 0, data, from),
    enable: (gl, what) => about(gl).testsDepth ||= what === DEPTH_TEST,
    disable: (gl, what) => about(gl).testsDepth &&= what !== DEPTH_TEST,
    useProgram: (gl, program) => about(gl).program = program,
    bindVertexArray: (gl, array) => about(gl).array = array,
    vertexAttribDivisor: (gl, index, divisor) => attributeOf(gl, index).divisor = divisor,
    vertexAttribPointer: (gl, index, size, type, isNormalized, stride, offset) => Object.assign(
        attributeOf(gl, index), {buffer: about(gl).vertices, size, type, stride, offset}),
    bindBuffer(gl, target, buffer) {
        if (target === ARRAY_BUFFER) about(gl).vertices = buffer;
        if (target === ELEMENT_ARRAY_BUFFER) layoutOf(gl).indexes = buffer;
    },
};
for (const size of [1, 2, 3, 4]) {
    LISTENERS[`uniform${size}f`] = (gl, location, ...values) => setUniform(gl, location, values);
    LISTENERS[`uniform${size}fv`] = (gl, location, values) =>
        setUniform(gl, location, Array.prototype.slice.call(values, 0, size));
    LISTENERS[`uniformMatrix${size}fv`] = (gl, location, _, values) =>
        setUniform(gl, location, Array.prototype.slice.call(values, 0, size * size));
}

const isDrawing = () => !retick.started || picture.isRead;

function listenTo(owner, name, listener, contextOf = self => self) {
    const real = owner[name];
    owner[name] = function(...args) {
        const gl = contextOf(this);
        if (retick.setup.study || retick.setup.picture) listener?.(gl, ...args);
        if (isDrawing()) real.apply(this, args);
    };
}

function listenToContexts({prototype}) {
    const {getUniformLocation, getExtension, checkFramebufferStatus} = prototype;
    for (const name of Object.keys(prototype)) {
        if (name in LISTENERS || SKIPPED.test(name)) listenTo(prototype, name, LISTENERS[name]);
        if (!name.startsWith("delete")) continue;
        const real = prototype[name];
        prototype[name] = function(object) {
            if (!hooks.inBranch) real.call(this, object);
        };
    }
    // A texture whose upload was skipped has no size.
    prototype.checkFramebufferStatus = function(target) {
        return isDrawing() ? checkFramebufferStatus.call(this, target) : this.FRAMEBUFFER_COMPLETE;
    };
    prototype.getUniformLocation = function(program, name) {
        const location = getUniformLocation.call(this, program, name);
        if (location) about(location).name = name;
        return location;
    };
    // WebGL 1 has some of these calls as extensions.
    prototype.getExtension = function(wanted) {
        const extension = getExtension.call(this, wanted);
        for (const name in extension) {
            const listener = LISTENERS[name.replace(/(OES|ANGLE)$/, "")];
            if (listener && !Object.hasOwn(extension, name))
                listenTo(extension, name, listener, () => this);
        }
        return extension;
    };
}

retick.inEachRealm(
    window => [window.WebGLRenderingContext, window.WebGL2RenderingContext].forEach(
        listenToContexts));

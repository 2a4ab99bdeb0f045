// Loading takes real time, so a frame waits for all that it started: on the game's clock, files
// arrive at once.
const PATIENCE_MS = 2000;
const realTimeout = setTimeout.bind(window);
const realFrame = requestAnimationFrame.bind(window);
const {listen, hooks, Promise} = retick;
const pending = new Set();

function track(promise) {
    const done = Promise.race([promise, new Promise(go => realTimeout(go, PATIENCE_MS))])
                     .catch(() => {})
                     .then(() => pending.delete(done));
    pending.add(done);
    return promise;
}

function trackUntil(target, ...events) {
    track(new Promise(go => events.forEach(event => listen.call(target, event, go, {once: true}))));
}

// Replaces a method with one that also calls `after(this, result, arguments)`.
function follow(owner, name, after, part = "value") {
    const property = Object.getOwnPropertyDescriptor(owner, name);
    const original = property[part];
    property[part] = function(...args) {
        const result = original.apply(this, args);
        after(this, result, args);
        return result;
    };
    Object.defineProperty(owner, name, property);
}

// The methods of each type that return a promise of something which takes real time.
const PROMISING = {
    BaseAudioContext: "decodeAudioData",
    Blob: "text arrayBuffer bytes",
    FontFace: "load",
    HTMLImageElement: "decode",
    OfflineAudioContext: "startRendering",
    OffscreenCanvas: "convertToBlob",
    Response: "json text arrayBuffer blob bytes",
    SubtleCrypto: "digest importKey encrypt decrypt sign verify",
    Worklet: "addModule",
};
const trackResult = (_, promise) => track(promise);
const trackMedia = sound => trackUntil(sound, "canplaythrough", "error", "abort");
const trackSource = element => trackUntil(element, "load", "error");

function trackPromises(window) {
    const owners =
        Object.entries(PROMISING).map(([type, names]) => [window[type]?.prototype, names]);
    owners.push(
        [window, "fetch createImageBitmap"], [Object.getPrototypeOf(window.document.fonts), "load"],
        [window.WebAssembly, "compile compileStreaming instantiate instantiateStreaming"]);
    for (const [owner = {}, names] of owners)
        names.split(" ")
            .filter(name => Object.hasOwn(owner, name))
            .forEach(name => follow(owner, name, trackResult));
}

function trackEvents(window) {
    follow(window.XMLHttpRequest.prototype, "send", request => {
        if (request.readyState !== request.DONE) trackUntil(request, "loadend");
    });
    for (const name of ["readAsText", "readAsDataURL", "readAsArrayBuffer", "readAsBinaryString"])
        follow(window.FileReader.prototype, name, reader => trackUntil(reader, "loadend"));
    follow(window.HTMLImageElement.prototype, "src", trackSource, "set");
    follow(window.HTMLScriptElement.prototype, "src", trackSource, "set");
    follow(window.HTMLMediaElement.prototype, "src", trackMedia, "set");
    window.Audio = new Proxy(window.Audio, {
        construct(type, args, subclass) {
            const sound = Reflect.construct(type, args, subclass);
            if (args[0] && !retick.started) trackMedia(sound);
            return sound;
        },
    });
    const {toBlob} = window.HTMLCanvasElement.prototype;
    window.HTMLCanvasElement.prototype.toBlob = function(callback, ...rest) {
        track(new Promise(go => toBlob.call(this, go, ...rest)).then(callback));
    };
    // An observer first reports when the browser next draws.
    for (const {prototype} of [window.ResizeObserver, window.IntersectionObserver])
        follow(
            prototype, "observe", () => track(new Promise(go => realFrame(() => realFrame(go)))));
}

// A database, WebAssembly's memory and a worker are out of a branch's reach, so cannot be put back.
function trackOutsiders(window) {
    follow(window.IDBFactory.prototype, "open", (_, request) => {
        hooks.spoil();
        trackUntil(request, "success", "error", "blocked");
    });
    follow(window.IDBDatabase.prototype, "transaction", (_, transaction) => {
        if (transaction.mode !== "readonly") hooks.spoil();
        trackUntil(transaction, "complete", "abort");
    });
    for (const name of ["instantiate", "instantiateStreaming"])
        follow(window.WebAssembly, name, () => retick.rewind.onBegin.push(hooks.spoil));
    follow(window.Worker.prototype, "postMessage", hooks.spoil);
    // A worker has no hooks, so its script is asked for as it is.
    window.Worker = new Proxy(window.Worker, {
        construct(type, [script, ...rest], subclass) {
            const url = new URL(script, window.document.baseURI);
            if (url.protocol === "http:") url.searchParams.set("retick-worker", "");
            return Reflect.construct(type, [url, ...rest], subclass);
        },
    });
}

[trackPromises, trackEvents, trackOutsiders].forEach(retick.inEachRealm);

function trackFrame(frame) {
    if (frame.isConnected && (frame.srcdoc || /^(http|blob):/.test(frame.src)))
        trackUntil(frame, "load");
}

// A sandbox puts a frame out of reach, where its scripts stop at once. It is loaded again with
// none.
function unbox(event) {
    const frame = event.target;
    if (!frame.sandbox?.contains("allow-scripts") || frame.contentDocument) return;
    event.stopImmediatePropagation();
    frame.removeAttribute("sandbox");
    frame.parentNode.insertBefore(frame, frame.nextSibling);
    trackFrame(frame);
}
retick.inEachDocument(({document}) => listen.call(document, "load", unbox, true));

hooks.loading = track;
retick.loading = {
    follow,
    until: trackUntil,
    // The page's own listeners come after this one.
    page: new Promise(go => addEventListener("load", () => realTimeout(go))),
    isBusy: () => pending.size > 0,
    async finish() {
        await Promise.all(pending);
        await new Promise(go => realTimeout(go));
    },
    // Is given each change to a document.
    notice({target, attributeName, addedNodes}) {
        const {isFrame} = retick.frames;
        if (/^src(doc)?$/.test(attributeName) && isFrame(target)) trackFrame(target);
        for (const node of addedNodes) {
            if (isFrame(node)) trackFrame(node);
            if (node.firstElementChild) node.querySelectorAll("iframe").forEach(trackFrame);
        }
    },
};

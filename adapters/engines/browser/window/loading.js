// Loading takes real time, so a frame waits for all that it started: on the game's clock, files
// arrive at once.
const PATIENCE_MS = 2000;
const realTimeout = setTimeout.bind(window);
const {listen, Promise} = retick;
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

// Replaces a method with one that also calls `after(this, result)`.
function follow(owner, name, after, part = "value") {
    const property = Object.getOwnPropertyDescriptor(owner, name);
    const original = property[part];
    property[part] = function(...args) {
        const result = original.apply(this, args);
        after(this, result);
        return result;
    };
    Object.defineProperty(owner, name, property);
}

for (const [owner, ...names] of [
         [window, "fetch", "createImageBitmap"],
         [Response.prototype, "json", "text", "arrayBuffer", "blob"],
         [BaseAudioContext.prototype, "decodeAudioData"],
         [HTMLImageElement.prototype, "decode"],
         [FontFace.prototype, "load"],
         [WebAssembly, "instantiate", "instantiateStreaming"],
]) {
    names.forEach(name => follow(owner, name, (_, promise) => track(promise)));
}
const media = sound => trackUntil(sound, "canplaythrough", "error", "abort");
follow(XMLHttpRequest.prototype, "send", request => {
    if (request.readyState !== XMLHttpRequest.DONE) trackUntil(request, "loadend");
});
follow(HTMLImageElement.prototype, "src", image => trackUntil(image, "load", "error"), "set");
follow(HTMLScriptElement.prototype, "src", script => trackUntil(script, "load", "error"), "set");
follow(HTMLMediaElement.prototype, "src", media, "set");
window.Audio = new Proxy(Audio, {
    construct(type, args, subclass) {
        const sound = Reflect.construct(type, args, subclass);
        if (args[0] && !retick.started) media(sound);
        return sound;
    },
});

// What WebAssembly and workers hold is out of a branch's reach, so it cannot be put back.
for (const [owner, name] of [
         [WebAssembly, "instantiate"], [WebAssembly, "instantiateStreaming"],
         [Worker.prototype, "postMessage"]])
    follow(
        owner, name,
        () => name === "postMessage" ? retick.hooks.spoil() :
                                       retick.rewind.onBegin.push(retick.hooks.spoil));

// A worker has no hooks, so its script is asked for as it is.
window.Worker = new Proxy(Worker, {
    construct(type, [script, ...rest], subclass) {
        const url = new URL(script, document.baseURI);
        if (url.protocol === "http:") url.searchParams.set("retick-worker", "");
        return Reflect.construct(type, [url, ...rest], subclass);
    },
});

// The browser runs promises between two callbacks. This outlasts any ordinary chain of them, and
// is much quicker than a new task.
retick.breathe = async () => {
    for (let link = 0; link < 32; link++) await null;
};

// The page's own listeners come after this one.
const loaded = new Promise(go => addEventListener("load", () => realTimeout(go)));

retick.hooks.loading = track;

retick.settle = async () => {
    await loaded;
    await retick.breathe();
    while (pending.size) {
        await Promise.all(pending);
        await new Promise(go => realTimeout(go));
    }
};

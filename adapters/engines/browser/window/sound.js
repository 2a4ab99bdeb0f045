// Sound makes no noise, and lasts as long on the fake clock as it would have played.
const {clock} = retick;
const states = new WeakMap();
const announce = (target, type) => target.dispatchEvent(new Event(type));

function stateOf(object) {
    if (!states.has(object)) states.set(object, {since: clock.now(), position: 0});
    return states.get(object);
}

const isOffline = context => "startRendering" in context;

// A context's clock stands at its `position` while it is halted, and the ends of its sounds wait.
function timeOf(context) {
    const {position, since, halt} = states.get(context) ?? {position: 0, since: 0};
    return position + (halt ? 0 : (clock.now() - since) / 1000);
}

function awaitEnd(node) {
    const state = stateOf(node), {halt, playing} = stateOf(node.context);
    state.cancel?.();
    playing.add(node);
    if (halt) return;
    state.cancel = clock.after(Math.max(0, state.end - timeOf(node.context)) * 1000, () => {
        playing.delete(node);
        announce(node, "ended");
    });
}

function endAt(node, when) {
    const state = stateOf(node);
    if (!(when < (state.end ?? Infinity))) return;
    state.end = when;
    awaitEnd(node);
}

// `halt` is "suspended" or "closed", or nothing to let it run.
function setHalt(context, halt) {
    const state = stateOf(context);
    if (state.halt === "closed")
        throw new DOMException("The context is closed.", "InvalidStateError");
    if (state.halt === halt) return;
    Object.assign(state, {position: timeOf(context), since: clock.now(), halt});
    [...state.playing].forEach(awaitEnd);
    clock.post(() => announce(context, "statechange"));
}

class Context {
    get state() {
        return stateOf(this).halt ?? "running";
    }
    async suspend() {
        setHalt(this, "suspended");
    }
    async resume() {
        setHalt(this, undefined);
    }
    async close() {
        setHalt(this, "closed");
    }
    getOutputTimestamp() {
        return {contextTime: timeOf(this), performanceTime: clock.now()};
    }
}

function simulateContexts(window) {
    window.AudioContext = new Proxy(window.AudioContext, {
        construct(type, args, subclass) {
            const context = Reflect.construct(type, args, subclass);
            stateOf(context).playing = new Set();
            // The real context starts when it likes.
            retick.listen.call(
                context, "statechange",
                event => event.isTrusted && event.stopImmediatePropagation());
            return context;
        },
    });
    // Decoding takes the bytes away, which a branch could not undo, so there it gets a copy.
    const {prototype} = window.BaseAudioContext, {decodeAudioData} = prototype;
    prototype.decodeAudioData = function(bytes, ...rest) {
        return decodeAudioData.call(this, retick.hooks.inBranch ? bytes.slice(0) : bytes, ...rest);
    };
    Object.defineProperty(prototype, "currentTime", {
        get() {
            return timeOf(this);
        },
    });
}

function simulateNodes({AudioScheduledSourceNode, AudioBufferSourceNode}) {
    for (const {prototype} of [AudioScheduledSourceNode, AudioBufferSourceNode]) {
        const {start, stop} = prototype;
        prototype.start = function(when = 0, offset = 0, length = undefined) {
            if (isOffline(this.context)) return start.call(this, when, offset, length);
            length ??= this.buffer && !this.loop ? this.buffer.duration - offset : Infinity;
            const rate = this.playbackRate?.value ?? 1;
            endAt(this, Math.max(when, this.context.currentTime) + length / rate);
        };
        prototype.stop = function(when = 0) {
            isOffline(this.context) ? stop.call(this, when) : endAt(this, when);
        };
    }
}

function positionOf(media) {
    const {isPlaying, position, since} = stateOf(media);
    const reached = position + (isPlaying ? (clock.now() - since) / 1000 * media.playbackRate : 0);
    if (!(media.duration > 0)) return reached;
    return media.loop ? reached % media.duration : Math.min(reached, media.duration);
}

function seek(media, position, isPlaying) {
    const state = Object.assign(stateOf(media), {position, isPlaying, since: clock.now()});
    state.cancel?.();
    if (!isPlaying || !(media.duration > 0)) return;
    state.cancel = clock.after((media.duration - position) * 1000 / media.playbackRate, () => {
        seek(media, media.loop ? 0 : media.duration, media.loop);
        if (!media.loop) announce(media, "ended");
    });
}

class Media {
    get currentTime() {
        return positionOf(this);
    }
    set currentTime(position) {
        seek(this, Number(position), stateOf(this).isPlaying);
    }
    get paused() {
        return !stateOf(this).isPlaying;
    }
    get ended() {
        return positionOf(this) >= this.duration;
    }
    async play() {
        if (!this.paused) return;
        seek(this, this.ended ? 0 : positionOf(this), true);
        clock.after(0, () => ["play", "playing"].forEach(type => announce(this, type)));
    }
    pause() {
        if (!this.paused) clock.after(0, () => announce(this, "pause"));
        seek(this, positionOf(this), false);
    }
}

function lend(model, {prototype}) {
    const members = Object.getOwnPropertyDescriptors(model.prototype);
    delete members.constructor;
    Object.defineProperties(prototype, members);
}

retick.inEachRealm(window => {
    simulateContexts(window);
    simulateNodes(window);
    lend(Context, window.AudioContext);
    lend(Media, window.HTMLMediaElement);
});

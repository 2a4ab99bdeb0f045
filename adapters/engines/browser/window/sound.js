// Sound makes no noise, and lasts as long on the fake clock as it would have played.
const {clock} = retick;
const states = new WeakMap();
const announce = (target, type) => target.dispatchEvent(new Event(type));

function stateOf(object) {
    if (!states.has(object)) states.set(object, {since: clock.now(), position: 0});
    return states.get(object);
}

window.AudioContext = new Proxy(AudioContext, {
    construct(type, args, subclass) {
        const context = Reflect.construct(type, args, subclass);
        stateOf(context);
        return context;
    },
});
Object.defineProperty(BaseAudioContext.prototype, "currentTime", {
    get() {
        return (clock.now() - (states.get(this)?.since ?? 0)) / 1000;
    },
});

function endAt(node, when) {
    const state = stateOf(node);
    if (!(when < (state.end ?? Infinity))) return;
    state.cancel?.();
    state.end = when;
    const left = Math.max(0, when - node.context.currentTime);
    state.cancel = clock.after(left * 1000, () => announce(node, "ended"));
}

function simulateNodes() {
    for (const {prototype} of [AudioScheduledSourceNode, AudioBufferSourceNode]) {
        const {start, stop} = prototype, isOffline = node => "startRendering" in node.context;
        prototype.start = function(when = 0, offset = 0, length = undefined) {
            if (isOffline(this)) return start.call(this, when, offset, length);
            length ??= this.buffer && !this.loop ? this.buffer.duration - offset : Infinity;
            const rate = this.playbackRate?.value ?? 1;
            endAt(this, Math.max(when, this.context.currentTime) + length / rate);
        };
        prototype.stop = function(when = 0) {
            isOffline(this) ? stop.call(this, when) : endAt(this, when);
        };
    }
    Object.defineProperty(AudioContext.prototype, "state", {get: () => "running"});
    AudioContext.prototype.resume = AudioContext.prototype.suspend = async () => {};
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

simulateNodes();
const members = Object.getOwnPropertyDescriptors(Media.prototype);
delete members.constructor;
Object.defineProperties(HTMLMediaElement.prototype, members);

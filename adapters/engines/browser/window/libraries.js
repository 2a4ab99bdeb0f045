// What a study needs to know of well-known libraries. Each is known by a property that it assigns.
const {code, host, rewind} = retick;
const particles = new Set();  // Their prototypes.
let isHurried = false;

// Phaser averages each frame's length over ten frames, and caps it for its first 120. Both wear
// off, but either would make right code look wrong in a short experiment. So a study sees Phaser as
// it is once it has settled at a rate. Its clamp on a long frame stays.
const settledAt = value => owner =>
    ("panicMax" in owner || "targetFps" in owner) && {get: () => value, set() {}};

// A limiter skips frames that come too soon, so it is lifted for an experiment with short ones.
const liftedTo = value => (_, given, name) => ({
    get: () => isHurried ? value : given,
    set(next) {
        assign(this, name, next);
    },
});

// Each is given the object, the value and the name, and may return the property that the object is
// to get.
const KNOWN = {
    _coolDown: settledAt(0),
    deltaSmoothingMax: settledAt(1),
    _limitRate: liftedTo(0),           // Phaser
    _minElapsedMS: liftedTo(0),        // PixiJS
    _targetFrameRate: liftedTo(1000),  // p5.js
    // A Phaser emitter makes particles by itself. Their number is a field, which the line that
    // asked for the emitter answers for.
    particleBringToTop(emitter) {
        code.makers.set(emitter, code.site());
        code.words.add("alive");
    },
    lifeCurrent: particle =>
        void ("emitter" in particle && particles.add(Object.getPrototypeOf(particle))),
};

function assign(owner, name, value) {
    const property = KNOWN[name](owner, value, name) || {value, writable: true};
    Object.defineProperty(owner, name, {configurable: true, enumerable: true, ...property});
}

retick.inEachRealm(window => {
    for (const name of retick.setup.study ? Object.keys(KNOWN) : []) {
        Object.defineProperty(window.Object.prototype, name, {
            configurable: true,
            set(value) {
                assign(this, name, value);
            },
        });
    }
});

const {isOpaque} = host;
host.isOpaque = prototype => particles.has(prototype) || isOpaque(prototype);

retick.libraries = {
    hurry() {
        isHurried = true;
        rewind.undo(() => isHurried = false);
    },
};

// Phaser averages each frame's length over ten frames, and caps it for its first 120. Both wear
// off, but either would make right code look wrong in a short experiment. So a study sees Phaser as
// it is once it has settled at a rate. Its clamp on a long frame stays.
const SETTLED = {
    _coolDown: 0,
    deltaSmoothingMax: 1
};

for (const [name, value] of retick.setup.study ? Object.entries(SETTLED) : []) {
    Object.defineProperty(Object.prototype, name, {
        configurable: true,
        set(given) {
            const own = {configurable: true, enumerable: true};
            const isLoop = "panicMax" in this || "targetFps" in this;
            Object.defineProperty(
                this, name,
                isLoop ? {...own, get: () => value, set() {}} :
                         {...own, value: given, writable: true});
        },
    });
}

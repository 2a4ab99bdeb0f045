// Seeds every source of random numbers from the scenario's seed, and counts the numbers drawn.
const seed = BigInt(retick.setup.seed[0]);
let state, draws = 0, drawsSent = 0;
let apart;  // The site that has dice of its own.
const rolled = new Set();

function scramble(x) {
    x = Math.imul(x ^ (x >>> 16), 0x85ebca6b);
    x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35);
    return (x ^ (x >>> 16)) >>> 0;
}

const fold = big => scramble(Number(BigInt.asUintN(32, big)) ^ scramble(Number(big >> 32n)));
const next = () => scramble(state = (state + 0x9e3779b9) | 0);
state = fold(seed);

Math.random = () => {
    draws++;
    const caller = retick.code.site(1), site = retick.code.site() + (caller && "\t" + caller);
    if (retick.picture.isRecording && site && !rolled.has(site)) {
        rolled.add(site);
        retick.say("rolled " + site);
    }
    if (site !== apart?.site) return next() / 2 ** 32;
    return scramble(apart.state = (apart.state + 0x9e3779b9) | 0) / 2 ** 32;
};
Crypto.prototype.getRandomValues = array => {
    draws++;
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    bytes.forEach((_, index) => bytes[index] = next());
    return array;
};
Crypto.prototype.randomUUID = () =>
    "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () => (next() & 15).toString(16));

retick.chance = {
    reseed(number, site) {
        if (site)
            apart = {site, state: fold(BigInt(number))};
        else
            state = fold(BigInt(number));
    },
    startFrame(end) {
        if (rolled.size) rolled.clear();
        if (retick.setup.random[0] === "perFrame") state = fold(seed) ^ fold(BigInt(end));
    },
    sendDraws() {
        if (draws !== drawsSent) retick.say(`draws ${draws}`);
        drawsSent = draws;
    },
};

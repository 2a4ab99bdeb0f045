// Seeds every source of random numbers from the scenario's seed, and counts the numbers drawn.
const seed = BigInt(retick.setup.seed[0]);
let draws = 0, drawsSent = 0;
const shared = {
    state: 0
},
      rolled = new Set();
let ownDice = new Map();  // By site.
let seedOfAll;            // Once every site is to have its own.

function scramble(x) {
    x = Math.imul(x ^ (x >>> 16), 0x85ebca6b);
    x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35);
    return (x ^ (x >>> 16)) >>> 0;
}

const fold = big => scramble(Number(BigInt.asUintN(32, big)) ^ scramble(Number(big >> 32n)));
const next = dice => scramble(dice.state = (dice.state + 0x9e3779b9) | 0);
shared.state = fold(seed);

function giveDice(number, site) {
    let state = fold(BigInt(number));
    for (const letter of site) state = scramble(state + letter.codePointAt(0));
    return ownDice.set(site, {state}).get(site);
}

// Counts a roll, and returns the generator that is to make it.
function roll() {
    draws++;
    const {namesSites} = retick.dice;
    if (!namesSites && !ownDice.size && !seedOfAll) return shared;
    const caller = retick.code.site(1), site = retick.code.site() + (caller && "\t" + caller);
    if (namesSites && site && !rolled.has(site)) {
        rolled.add(site);
        retick.say("rolled " + site);
    }
    return ownDice.get(site) ?? (seedOfAll ? giveDice(seedOfAll, site) : shared);
}

retick.inEachRealm(({Math, Crypto}) => {
    Math.random = () => next(roll()) / 2 ** 32;
    Crypto.prototype.getRandomValues = array => {
        const dice = roll(),
              bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
        bytes.forEach((_, index) => bytes[index] = next(dice));
        return array;
    };
    Crypto.prototype.randomUUID = () => "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(
        /x/g, () => (next(shared) & 15).toString(16));
});

retick.dice = {
    namesSites: false,
    reseed(number, site) {
        if (site === "*") [seedOfAll, ownDice] = [number, new Map()];
        if (site && site !== "*")
            giveDice(number, site);
        else
            shared.state = fold(BigInt(number));
    },
    startFrame(end) {
        if (rolled.size) rolled.clear();
        if (retick.setup.random[0] === "perFrame") shared.state = fold(seed) ^ fold(BigInt(end));
    },
    sendDraws() {
        if (draws !== drawsSent) retick.say(`draws ${draws}`);
        drawsSent = draws;
    },
};

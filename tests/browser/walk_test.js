// A walk that passes over what stands still must say just what one says that reads everything.
const assert = require("node:assert/strict");
const {test} = require("node:test");
const vm = require("node:vm");

const {read, rewriter} = require("./rewriter.js");

const RUNTIME =
    "report realms hooks marks rewind names members slots still walk inspect".split(" ");
const HOST =
    `Object.assign(retick.host, {callbacks: () => [], views: () => [], isFrameId: () => false,
    View: class {}, isOpaque: () => false, keeps: () => false, mayRestore: () => true});`;
const GAME = `
var state = 1, palette = [{red: 1}, {red: 2}], early = null, late = {a: {b: {c: null}}};
class Tile { constructor(n) { this.n = n; this.top = {at: {x: n}}; this.things = []; } }
var road = Array.from({length: 110}, (_, n) => n % 2 ? new Tile(n) : {n, top: {at: {x: n}}, things: [], tint: palette[0]});
var holder = {near: null, far: {away: null}}, hidden = {n: 0};
road[7].top.seen = new Proxy({n: 0}, {get: () => hidden.n});
const below = limit => (state = state * 48271 % 0x7fffffff) % limit;
const tile = () => road[below(12)];
const part = one => [one, one.top, one.top.at, one.things, palette[below(2)], null, 5][below(7)];
const MOVES = [
    () => tile().top.at.x++,
    () => hidden.n++,
    () => tile().things.push(part(tile())),
    () => tile().things.pop(),
    () => tile().top = {at: {x: below(9)}},
    () => tile().top.link = part(tile()),
    () => delete tile().top.link,
    () => Object.assign(tile().top.at, {y: below(9)}),
    () => early = part(tile()),
    () => holder.near = part(tile()),
    () => holder.far.away = part(tile()),
    () => late.a.b.c = part(tile()),
    () => palette[below(2)] = {red: below(9)},
    () => road.splice(below(12), 0, road.splice(below(12), 1)[0]),
    () => road[below(12)] = new Tile(below(9)),
];
function move(seed) { state = seed; MOVES[below(MOVES.length)](); }`;

function open() {
    const page = vm.createContext({}), setup = {study: ["on"], watch: [], ignore: []};
    const parts = RUNTIME.map(name => `{${read(name)}}`).join("");
    const retick =
        vm.runInContext(`retick => {${parts}${HOST} return retick}`, page)({hooks: {}, setup});
    retick.fields.rememberGlobals();
    vm.runInContext(
        rewriter.rewrite({url: "a", file: "a.js", text: GAME}, {rewinds: true}).text, page);
    return {page, retick};
}

// Returns the lines, and how many objects the branches have read.
function play(report) {
    const {page, retick} = open(), {fields, members, rewind} = retick, {keysOf} = members;
    let state = 7, reads = 0;
    const next = () => state = state * 48271 % 0x7fffffff;
    members.keysOf = (...args) => {
        reads += rewind.branch > 0;
        return keysOf(...args);
    };
    for (let moment = 0; moment < 40; moment++) {
        fields.moveOn();
        page.move(next());
        fields[report]();
        for (let branch = 0; branch < 3; branch++) {
            rewind.begin();
            for (let frame = 0; frame < 4; frame++) {
                for (let moves = next() % 3; moves > 0; moves--) page.move(next());
                fields.send();
                retick.say("done");
            }
            rewind.end();
        }
    }
    return {lines: [...retick.lines], reads};
}

test("what stands still is not read again, and no line is lost by it", () => {
    const whole = play("send"), quick = play("sendBeforeBranches");
    assert.deepEqual(quick.lines, whole.lines);
    assert.ok(whole.lines.some(line => line.startsWith("unset road")));
    assert.ok(quick.reads < whole.reads / 3, `${quick.reads} of ${whole.reads}`);
});

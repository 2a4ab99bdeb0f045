// Seeded properties of source maps, and of rewritten scripts.
const assert = require("node:assert/strict");
const {test} = require("node:test");
const vm = require("node:vm");

const {read, rewriter} = require("./rewriter.js");

let state = 1;
const below = limit => (state = state * 48271 % 0x7fffffff) % limit;
const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

function encode(number) {
    const groups = (Math.abs(number) * 2 + (number < 0)).toString(32).split("").reverse();
    const more = at => at < groups.length - 1 ? 32 : 0;
    return groups.map((group, at) => DIGITS[parseInt(group, 32) + more(at)]).join("");
}

const NAMES = Array.from({length: 50}, (_, at) => "n" + at), WIDTH = 20000;
const BUNDLE = (" ".repeat(WIDTH - 1) + "\n").repeat(4);

function reader(mappings) {
    const sources = Array.from({length: 9}, (_, at) => ({file: "s" + at}));
    const origin = rewriter.originsOf({text: BUNDLE, map: {mappings, sources, names: NAMES}});
    return (row, column) => {
        const {file, line, name, isMapped} = origin(row * WIDTH + column);
        return isMapped && [file, line, name];
    };
}

function randomMap() {
    const last = [0, 0, 0, 0, 0], pieces = [];
    const rows = Array.from({length: 1 + below(4)}, (_, row) => {
        last[0] = 0;
        return Array
            .from(
                {length: below(6)},
                () => {
                    const column = last[0] + 2 + below(3000);
                    const all = [column, below(9), below(100000), below(200), below(50)];
                    const numbers = all.slice(0, [1, 4, 5][below(3)]);
                    const [, source, line, , name] = numbers;
                    pieces.push({
                        row,
                        column,
                        expected: source === undefined ? undefined :
                                                         [`s${source}`, line + 1, NAMES[name]]
                    });
                    return numbers.map((number, at) => encode(-last[at] + (last[at] = number)))
                        .join("");
                })
            .join();
    });
    return {mappings: rows.join(";"), pieces};
}

test("each piece of a map is found from its columns", () => {
    for (let round = 0; round < 500; round++) {
        const {mappings, pieces} = randomMap(), pieceAt = reader(mappings);
        for (const {row, column, expected} of pieces) {
            assert.deepEqual(pieceAt(row, column), expected);
            assert.deepEqual(
                pieceAt(row, column + 1), expected && [...expected.slice(0, 2), undefined]);
        }
    }
});

test("a damaged map is refused, or gives places that can be", () => {
    let refused = 0;
    for (let round = 0; round < 1000; round++) {
        const letters = [...randomMap().mappings];
        letters.splice(below(letters.length + 1), below(3), (DIGITS + ",;! é")[below(69)]);
        let piece;
        try {
            piece = reader(letters.join(""))(0, below(9000));
        } catch (error) {
            assert.ok(error instanceof SyntaxError);
            refused++;
        }
        if (piece) assert.ok(Number.isInteger(piece[1]) && piece[1] > 0);
    }
    assert.ok(refused > 100);
});

const PROGRAMS = [
    "let i = 0\nfunction f() { i++\n;[1].forEach(n => i += n)\nreturn++i }\nf()",
    "const f = () => ({a: 1}), o = {g: () => 2, h() {}}; [f.name, o.g.name, f().a]",
    "function f() { 'use strict'\nreturn this } String(f())",
    "const o = null; [o?.a.b(), o?.[1].push(2), delete o?.a.b, o?.a?.()]",
    "let a, b, o = {}; (() => { [a, o.x = 2, ...b] = [1, , 3]; ({a, y: o.y} = {a: 5}) })(); [a, b, o]",
    "let k, s = ''; (() => { for (k in {a: 1, b: 2}) s += k; for (k of [3]) if (k) s += k; else; })(); s",
    "const fs = []; outer: for (let i = 0; i < 3; i++) { fs.push(() => i); if (i) continue outer } fs.map(f => f())",
    "class A { #n = 1\n static z = 2\n up() { return ++this.#n } } class B extends A { constructor() { const f = () => 1; f(); super(); this.m = super.up() } } new B().m",
    "new function() { this.a = (1, [4]).pop() }().a",
    "function f(a, g = () => a) { var b = 2; return () => g() + b } f(1)()",
    "switch (1) { case 1: let v = 3; var r = (() => v)(); break\n default: r = 0 } r",
    "let n = 0; do n++; while (n < 3) try { throw 4 } catch (e) { (() => n += e)() } n",
    "function* g() { let n = yield 1; return () => n } const it = g(); it.next(); it.next(7).value()",
    "const t = (s, v) => s[0] + v; let x = 1; t`a${x += 1}` + (function f(y) { return y++ }).toString()",
    "function f(v) { for (var i = 0, [j] = [2]; i < j; i++) v.x += i\nv.add?.(1)\nlet k = v\nreturn k } f({x: 1})",
    "const o = {set x(to) { if (to) return; this.y = 1 }}; o.x = 1; o.x = 0; o.y",
    "const o = {n: 1, m() { return this.n }}; [(o.m)(), o?.m(), (o?.m)(), o['m']()]",
];

const runtime = ["realms", "hooks", "inspect"].map(name => `{${read(name)}}`).join("");

test("a rewritten script gives the same result, and keeps its text and its lines", () => {
    for (const text of PROGRAMS) {
        const file = {url: "a", file: "a.js", text};
        const {text: rewritten, trouble} = rewriter.rewrite(file, {rewinds: true});
        assert.equal(trouble, undefined);
        assert.equal(rewritten.replace(/\v[^\f]*\f/g, ""), text);
        const page = vm.createContext({});
        const hooks = "{keep: o => o, secret: o => o, made() {}}";
        vm.runInContext(`(retick => {${runtime}})({hooks: ${hooks}})`, page);
        assert.equal(
            JSON.stringify(vm.runInContext(rewritten, page)),
            JSON.stringify(vm.runInNewContext(text)), text);
        rewritten.split("\n").forEach(
            (line, at) => assert.equal(rewriter.locate("a", at + 1, line.length).line, at + 1));
    }
});

// The half of source_map.py that a browser would run. It answers whether each file's map was used.
const assert = require("node:assert/strict");
const {createInterface} = require("node:readline");
const {Script} = require("node:vm");

const {rewriter} = require("../browser/rewriter.js");

createInterface({input: process.stdin}).on("line", line => {
    const file = JSON.parse(line), result = rewriter.rewrite(file, {rewinds: true});
    new Script(result.text);
    assert.ok(result.words.every(word => typeof word === "string"));
    // Each is a line of the protocol.
    for (const one of result.functions) assert.match(one, /^[^\t\n]*\t[^\t\n]*\t[\d ]+$/);
    result.text.split("\n").forEach((text, row) => {
        const place = rewriter.locate(file.url, row + 1, 1 + (text.length >> 1));
        assert.ok(typeof place.file === "string" && Number.isInteger(place.line) && place.line > 0);
    });
    console.log(!result.mapTrouble);
});

// The browser adapter's workshop, loaded in Node.js.
const {readFileSync} = require("node:fs");

const acorn = require("/usr/share/nodejs/acorn/dist/acorn.js");
const read = name => readFileSync(`${__dirname}/../../adapters/engines/browser/${name}.js`, "utf8");
const workshop = {};
for (const part of ["source_map", "origins", "scopes", "rewrite", "inspect", "files"])
    new Function("workshop", "acorn", read("workshop/" + part))(workshop, acorn);

module.exports = {
    read,
    workshop
};

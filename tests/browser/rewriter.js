// The JavaScript runtime's rewriter, loaded in Node.js.
const {readFileSync} = require("node:fs");

const {libraries} = require("../../adapters/engines/browser/manifest.json");
const read = name =>
    readFileSync(`${__dirname}/../../adapters/runtimes/javascript/${name}.js`, "utf8");

// Debian's packages, and not others of those names that npm has installed for the linter.
function library(name) {
    const module = {exports: {}}, path = libraries.find(one => one.includes(`/${name}/`));
    if (!path) return Boolean;
    new Function("module", "exports", "require", readFileSync("/usr/share/" + path, "utf8"))(
        module, module.exports, library);
    return module.exports;
}

const rewriter = {};
for (const part of ["origins", "scopes", "rewrite", "inspect", "files"])
    new Function("rewriter", "require", read("rewriter/" + part))(rewriter, library);

module.exports = {
    read,
    rewriter
};

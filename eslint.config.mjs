import js from "@eslint/js";
import globals from "globals";

const scripts = (files, more) =>
    ({files, languageOptions: {sourceType: "script", globals: {...globals.browser, ...more}}});

export default [
    js.configs.recommended,
    scripts(["adapters/engines/browser/**/*.js"], {retick: "readonly"}),
    // The runtime knows only the language, so it may name none of the browser's globals.
    {
        files: ["adapters/runtimes/javascript/**/*.js"],
        languageOptions: {
            sourceType: "script",
            globals: {retick: "readonly", rewriter: "readonly", require: "readonly"},
        },
    },
    // Each of the adapter's scripts runs in a block of its own.
    {files: ["adapters/**/*.js"], rules: {"no-redeclare": ["error", {builtinGlobals: false}]}},
    scripts(["replay/report/*.js"], {}),
    // The scripts of one report share their top level.
    {files: ["replay/report/*.js"], rules: {"no-undef": "off", "no-unused-vars": ["error", {vars: "local"}]}},
    {files: ["tests/**/*.js"], languageOptions: {sourceType: "commonjs", globals: globals.node}},
];

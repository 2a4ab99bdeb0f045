import js from "@eslint/js";
import globals from "globals";

const scripts = (files, more) =>
    ({files, languageOptions: {sourceType: "script", globals: {...globals.browser, ...more}}});

export default [
    js.configs.recommended,
    scripts(["adapters/engines/browser/**/*.js"], {retick: "readonly", workshop: "readonly", acorn: "readonly"}),
    // Each of the adapter's scripts runs in a block of its own.
    {files: ["adapters/engines/browser/**/*.js"], rules: {"no-redeclare": ["error", {builtinGlobals: false}]}},
    scripts(["replay/report/*.js"], {}),
    // The scripts of one report share their top level.
    {files: ["replay/report/*.js"], rules: {"no-undef": "off", "no-unused-vars": ["error", {vars: "local"}]}},
    {files: ["tests/**/*.js"], languageOptions: {sourceType: "commonjs", globals: globals.node}},
];

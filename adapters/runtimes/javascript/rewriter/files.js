// Rewrites whole scripts and pages, and finds the way back from a place in one.
const acorn = require("acorn");
const {lastUpTo, quote} = rewriter;
const SCRIPT = /<!--[^]*?-->|(<script\b(?:"[^"]*"|'[^']*'|[^>])*>)([^]*?)(?=<\/script)/gi;
const CODE_TYPE = /^(|module|(text|application)\/(x-)?(java|ecma)script)$/i;
const served = new Map();  // By address.

function parse(text, start, end) {
    // Blanks keep each place what it is in the whole file.
    const code = " ".repeat(start) + text.slice(start, end);
    const options =
        {ecmaVersion: "latest", preserveParens: true, allowHashBang: true, ranges: true};
    try {
        return acorn.parse(code, options);
    } catch {
        return acorn.parse(code, {...options, sourceType: "module"});
    }
}

function scriptsOf(page) {
    return [...page.matchAll(SCRIPT)]
        .filter(
            ([, tag, code]) => code?.trim() &&
                CODE_TYPE.test(tag.match(/\stype\s*=\s*["']?([^"'\s>;]*)/i)?.[1] ?? ""))
        .map(found => [found.index + found[1].length, found.index + found[0].length]);
}

function spliced(text, additions) {
    let from = 0;
    const pieces = additions.map(({at, text: added}) => text.slice(from, from = at) + added);
    return pieces.join("") + text.slice(from);
}

rewriter.rewrite = (file, settings) => {
    const {text} = file;
    let origin;
    try {
        origin = rewriter.originsOf(file);
    } catch (error) {
        return {
            ...rewriter.rewrite({...file, map: undefined}, settings),
            mapTrouble: error.message
        };
    }
    const script = new rewriter.Script(text, origin, settings);
    const isNeeded = settings.rewinds || !file.isLibrary || file.map;
    let trouble;
    for (const [start, end] of !isNeeded ? [] :
             file.isPage                 ? scriptsOf(text) :
                                           [[0, text.length]]) {
        try {
            script.rewrite(parse(text, start, end));
        } catch (error) {
            if (!(error instanceof SyntaxError)) throw error;
            trouble = error.message.replace(/ \(.*/, "");
            continue;
        }
        const words = [script.words, script.written].map(set => [...set].filter(Boolean));
        if (words[0].length)
            script.additions[script.top].text = `\v;__rt.names(...${quote(words)});\f`;
    }
    const additions = script.additions.sort((a, b) => a.at - b.at);
    const result = spliced(text, additions);
    served.set(file.url, {origin, additions, starts: rewriter.lineStarts(result)});
    return {
        text: result,
        trouble,
        hasTick: script.hasTick,
        words: [...script.words, ...script.literals],
        functions: script.functions.filter(one => one.lines.size)
                       .map(({site, name, lines}) => `${site}\t${name}\t${[...lines].join(" ")}`),
    };
};

// Takes a line and a column as a stack gives them.
rewriter.locate = (url, line, column) => {
    const {origin, additions, starts} = served.get(url) ?? {};
    if (!origin) return undefined;
    let grown = 0;
    const ends = additions.map(({at, text}) => at + (grown += text.length));
    const place = starts[line - 1] + column - 1, before = lastUpTo(ends, place);
    const at = before < 0 ? place : additions[before].at + place - ends[before];
    return origin(Math.min(at, additions[before + 1]?.at ?? at));
};

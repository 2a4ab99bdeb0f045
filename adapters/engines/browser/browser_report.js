// What the page has to tell: protocol lines, the game's console, and its errors.
Object.defineProperty(window, "__retick", {value: retick});

const noted = new Set();
retick.lines = [];
retick.say = line => void retick.lines.push(line);
retick.note = text => {
    if (!noted.has(text)) retick.say("note " + text.replace(/\s+/g, " "));
    noted.add(text);
};

retick.outcome = {
    printed: ""
};
retick.takeOutcome = () => {
    const outcome = retick.outcome;
    retick.outcome = {printed: ""};
    return outcome;
};

const show = value => Object(value) === value ? "[object]" : String(value);
for (const level of ["log", "info", "debug", "warn", "error"])
    console[level] = (...values) => {
        retick.outcome.printed += values.map(show).join(" ") + "\n";
    };

// Its places are those of the rewritten scripts: browser_scripts.py turns them back.
retick.describe = error => String(error?.stack ?? error).replace(/\n.*retick-adapter.*/g, "");
retick.placeIn = (error, up = 0) => retick.describe(error).match(/http:\S+:\d+:\d+/g)?.[up] ?? "";

// For reading what may not be there yet.
retick.attempt = (action, argument) => {
    try {
        return action(argument);
    } catch {
        return undefined;
    }
};

// Pages shrug off an error outside their loop, such as a sound that would not play.
retick.errors = [];
const survive = text => {
    retick.errors.push(text);
    retick.note("the page threw " + text.split("\n", 2).join(""));
};
addEventListener("error", event => {
    const place = `\n    at ${event.filename}:${event.lineno}:${event.colno}`;
    const hasPlace = /\n\s+at /.test(event.error?.stack);
    survive(retick.describe(hasPlace ? event.error : event.message + place));
});
addEventListener("unhandledrejection", event => {
    if (!(event.reason instanceof DOMException)) survive(retick.describe(event.reason));
});

window.close = () => {
    retick.outcome.closed = true;
};
navigation.addEventListener("navigate", event => {
    if (event.destination.sameDocument) return;
    event.preventDefault();
    if (event.downloadRequest === null) window.close();
});
window.alert = () => {};
window.confirm = () => true;
window.prompt = (question, answer = "") => answer;
window.open = () => null;

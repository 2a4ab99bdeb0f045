// What the page prints, the errors that it throws, and how it ends.
Object.defineProperty(window, "__retick", {value: retick});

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

// Pages shrug off an error outside their loop, such as a sound that would not play.
retick.errors = [];

// These are set when the run starts.
retick.started = false;
retick.readsPixels = null;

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

// What the page prints, the errors that it throws, and how it ends.
retick.outcome = {
    printed: ""
};
retick.takeOutcome = () => {
    const outcome = retick.outcome;
    retick.outcome = {printed: ""};
    return outcome;
};

const show = value => Object(value) === value ? "[object]" : String(value);
function print(...values) {
    retick.outcome.printed += values.map(show).join(" ") + "\n";
}

// Pages shrug off an error outside their loop, such as a sound that would not play.
retick.errors = [];
const survive = text => {
    retick.errors.push(text);
    retick.note("the page threw " + text.split("\n", 2).join(""));
};

function hearError(event) {
    const place = `\n    at ${event.filename}:${event.lineno}:${event.colno}`;
    const hasPlace = /\n\s+at /.test(event.error?.stack);
    survive(retick.describe(hasPlace ? event.error : event.message + place));
}

const isRefusal = retick.instanceTest("DOMException");
const hearRejection = ({reason}) => isRefusal(reason) || survive(retick.describe(reason));

window.close = () => {
    retick.outcome.closed = true;
};

// To leave the page ends the run. A frame may go on to another document.
function hearNavigation(window, event) {
    if (event.destination.sameDocument) return;
    const isDownload = event.downloadRequest !== null;
    if (window !== top && !isDownload) return retick.loading.until(window.frameElement, "load");
    event.preventDefault();
    retick.outcome.closed ||= !isDownload;
}

const {listen} = retick;
retick.inEachDocument(window => {
    listen.call(window, "error", hearError);
    listen.call(window, "unhandledrejection", hearRejection);
});

retick.inEachRealm(window => {
    listen.call(window.navigation, "navigate", event => hearNavigation(window, event));
    for (const level of ["log", "info", "debug", "warn", "error"]) window.console[level] = print;
    window.alert = () => {};
    window.confirm = () => true;
    window.prompt = (question, answer = "") => answer;
    window.open = () => null;
});

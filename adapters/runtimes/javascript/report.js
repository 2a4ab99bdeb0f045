// What the game has to tell retick: lines of the protocol, and places in its scripts.
const noted = new Set();
retick.lines = [];
retick.say = line => void retick.lines.push(line);
retick.note = text => {
    if (!noted.has(text)) retick.say("note " + text.replace(/\s+/g, " "));
    noted.add(text);
};

// Its places are those of the rewritten scripts, which `rewriter.locate` turns back.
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

// Which file and line each place in a script was written at, and whether the game's author did.
const {lastUpTo} = workshop;

workshop.lineStarts = text =>
    [0,
     ...Array.from(
         text.matchAll(/\r\n?|[\n\u2028\u2029]/g), found => found.index + found[0].length)];

// With no map, a bundler's comments still say where each package starts.
function packageMarks(text) {
    const marks = text.matchAll(/^ *\/\/ (\S+\.[cm]?[jt]sx?)$|^\/\*\*\*\/ "(\S+)":?$/gm);
    return Array.from(
        marks, mark => ({at: mark.index, isLibrary: /node_modules\//.test(mark[1] ?? mark[2])}));
}

workshop.originsOf = ({text, file, isLibrary, map}) => {
    const starts = workshop.lineStarts(text), marks = map ? [] : packageMarks(text);
    const pieceAt = map && workshop.readMappings(map.mappings);
    const isMarked = at => marks[lastUpTo(marks, at, one => one.at)]?.isLibrary;
    const origin = at => {
        const row = lastUpTo(starts, at), column = at - starts[row];
        if (!map) return {file, line: row + 1, isOwn: !isLibrary && !isMarked(at)};
        const piece = pieceAt(row, column), source = map.sources[piece?.source];
        if (!source) return {file, line: row + 1, isOwn: false};
        const name = piece.column === column ? map.names[piece.name] ?? undefined : undefined;
        return {
            file: source.file,
            line: piece.line + 1,
            isOwn: !source.isLibrary,
            isMapped: true,
            name
        };
    };
    origin.isOwn = map || marks.length ? at => origin(at).isOwn : () => !isLibrary;
    return origin;
};

// How far the plotted runs are from the reference. A run's word and the colours of its values both
// come from here, so they cannot disagree.

const PASSES = ['identical', 'close', 'alike', 'mended', 'nothing to mend'];
const PLAIN_SHARE = 0.02;  // A gap of this much of a field's range is plain to see.
const FRAMES_OF_TIMING = 2;
const POINTS_IN_A_SLICE = 3;

const toneOf = verdict => PASSES.includes(verdict) ? 'good' : 'bad';

const isAtFault = (section, path) => section.findings?.some(finding => finding.path === path);

function distance(a, b, noise) {
    if (!isNumber(a) || !isNumber(b)) return a === b ? 0 : Infinity;
    return Math.abs(a - b) > noise * Math.max(1, Math.abs(b)) ? Math.abs(a - b) : 0;
}

const noiseOf = (field, base) => field.thinned || base.thinned ? 1e-6 : field.state ? 0 : 1e-9;

// A field's value at any time. Between two frames, a number is taken to move evenly.
function valueAt({points, dots, state}, time) {
    const i = indexAt(points, time), [from, a] = points[i] ?? [], [to, b] = points[i + 1] ?? [];
    if (from === time || dots) return from === time ? a : undefined;
    return isNumber(a) && isNumber(b) && !state ? a + (b - a) * (time - from) / (to - from) : a;
}

// From a point to all that the reference shows within `slack` seconds of it.
function gapAt([time, value], field, base, slack) {
    const {points} = base, noise = noiseOf(field, base), same = pointAt(points, time);
    if (!points.length) return 0;
    if (same?.[0] === time && !slack) return distance(value, same[1], noise);
    const spare = base.thinned ? POINTS_IN_A_SLICE : 0;
    const near = points
                     .slice(
                         Math.max(0, indexAt(points, time - slack) - spare),
                         indexAt(points, time + slack) + 2 + spare)
                     .map(point => point[1]);
    const [low, high] = extent(near.filter(isNumber));
    if (!isNumber(value) || low > high) return near.includes(value) ? 0 : Infinity;
    return distance(value, Math.max(low, Math.min(high, value)), noise);
}

// Runs whose frames end at different times may rightly show a thing a frame or two apart.
function gapBeyondTiming(point, track, reference, i) {
    const field = track.fields[i];
    const frame =
        Math.max(...[track, reference].map(one => frameAt(one.frames, point[0])?.[1] ?? 0));
    return gapAt(
        point, field, reference.fields[i], field.state ? 0 : FRAMES_OF_TIMING * frame / 1000);
}

function widestGap(track, reference, i) {
    return track.fields[i].points.reduce((widest, point) => {
        const gap = gapBeyondTiming(point, track, reference, i);
        return gap > widest.gap ? {gap, point} : widest;
    }, {gap: 0});
}

function rangeOf(field) {
    const [low, high] = extent(field.points.map(point => point[1]).filter(isNumber));
    return Math.max(0, high - low);
}

// Returns the gap in each field from which a run that passes is said to drift: one that is plain to
// see, or as wide as a failing run's in a field that is at fault. Gives each such track a `drift`.
function findDrifts(section, [reference, ...others]) {
    const fails = track => toneOf(section.runs[track.run].verdict) === 'bad';
    return section.plots.paths.map((path, i) => {
        const widest = new Map(others.map(track => [track, widestGap(track, reference, i)]));
        const failing = others.filter(track => isAtFault(section, path) && fails(track))
                            .map(track => widest.get(track).gap || Infinity);
        const limit = Math.min(PLAIN_SHARE * rangeOf(reference.fields[i]), ...failing);
        for (const [track, {gap, point}] of widest) {
            if (!gap || gap < limit || fails(track)) continue;
            const base = valueAt(reference.fields[i], point[0]);
            track.drift ??= {path, at: point[0], gap: distance(point[1], base, 0)};
        }
        return limit;
    });
}

const offBy = ({path, gap, at}) => `${path} ${
    isFinite(gap) ? `is off by ${Number(gap.toPrecision(4))}` : 'differs'} at ${seconds(at)}`;

// A game's gap is judged with a frame of leeway. The page words it as its own table shows it:
// against the reference at the same instant.
function headlineOf({coverage, plots}, {headline, widestIn: path, widestAt}, track, reference) {
    const i = plots?.paths.indexOf(path);
    if (!coverage || !track?.fields[i] || !headline?.startsWith(`${path} is off by `))
        return headline;
    const [at, value] = pointAt(track.fields[i].points, widestAt + 1e-5) ?? [];
    const gap = Math.abs(value - valueAt(reference.fields[i], at));
    return gap > 0 ? offBy({path, gap, at}) : headline;
}

// What the page says of a run, and in which colour. `track` is undefined if it is not plotted.
function standingOf(section, run, track, reference) {
    if (toneOf(run.verdict) === 'bad')
        return {tone: 'bad', word: run.verdict, why: headlineOf(section, run, track, reference)};
    if (run.reference) return {tone: 'faint', word: 'reference'};
    if (!track?.drift && !run.noticed) return {tone: 'good', word: run.verdict};
    const excuse = section.coverage ? 'but no error shows under this pacing' : 'which is tolerated';
    return {
        tone: 'some',
        word: 'drifts',
        why: track?.drift ? `${offBy(track.drift)}, ${excuse}` :
                            'a finding shows under it, but not as an error'
    };
}

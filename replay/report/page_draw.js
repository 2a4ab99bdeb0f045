// Drawing: elements, axes and the plots. Users' text only ever becomes text nodes.

function fill(node, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    node.append(...children.flat(2).filter(child => child || child === 0));
    return node;
}

function html(tag, attributes = {}, ...children) {
    return fill(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
    return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

const button = (words, action) =>
    Object.assign(html('button', {type: 'button'}, words), {onclick: action});

// Text from a terminal. A line that is too long for the page goes on under itself, indented.
const wrappedText = (text, toneOfLine = () => '') => html(
    'pre', {class: 'wrapped'},
    text.split(/(?<=\n)/).map(line => html('span', {class: toneOfLine(line) ?? ''}, line)));

// Text that may go on in the next line at each of `places`.
const breakable = (text, places) =>
    text.split(places).map((part, i) => [i > 0 && html('wbr'), part]);

const pathOf = path => html('code', {}, breakable(path, /(?<=\.)/));

// A plot's title, and its runs with their readings.
const caption = (title, keys) =>
    html('figcaption', {}, html('span', {}, title), html('span', {class: 'keys'}, keys));

function grouped(flat, size) {
    return Array.from({length: flat.length / size}, (_, i) => flat.slice(i * size, (i + 1) * size));
}

const isNumber = value => typeof value === 'number';
const brief = value => isNumber(value) ? String(Number(value.toPrecision(7))) : value;
const seconds = time => `${Number(time.toFixed(4))} s`;
const counted = (count, noun) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

// "30" is 30 FPS, and so is the start of "30+jitter=2ms". A log goes by its own name.
const RATE = /^[\d./]+(?=$|\+)/;
const runName = name => name.replace(RATE, '$& FPS').replace('FPS+', 'FPS +');
const under = name =>
    !name ? 'after a long frame' : `${RATE.test(name) ? 'at' : 'under'} ${runName(name)}`;

function extent(numbers) {
    return numbers.reduce(
        ([low, high], n) => [Math.min(low, n), Math.max(high, n)], [Infinity, -Infinity]);
}

function widened([low, high]) {
    if (low > high) return [0, 1];
    const margin = high - low > Math.abs(low) * 1e-13 ? 0 : Math.abs(low) / 100 || 1;
    return [low - margin, high + margin];
}

// Halves keep the difference of two huge values finite.
function scale([from, to], start, end) {
    return value => start + (value / 2 - from / 2) / (to / 2 - from / 2) * (end - start);
}

function roundTicks([low, high], wanted) {
    const rough = high / wanted - low / wanted, power = 10 ** Math.floor(Math.log10(rough));
    const step = [1, 2, 5, 10].find(n => n * power >= rough) * power, first = Math.ceil(low / step);
    return Array.from({length: wanted + 1}, (_, i) => Number(((first + i) * step).toPrecision(14)))
        .filter(value => value <= high);
}

function tickLabel(value) {
    const plain = String(value);
    return plain.length > 9 && Math.abs(value) >= 1e9 ? value.toExponential() : plain;
}

// The index of the last point at or before `time`, or -1. A point is [time, value, ...].
function indexAt(points, time) {
    let low = 0, high = points.length;
    while (low < high) {
        const middle = (low + high) >> 1;
        if (points[middle][0] <= time + 1e-6)
            low = middle + 1;
        else
            high = middle;
    }
    return low - 1;
}

const pointAt = (points, time) => points[indexAt(points, time)];

// The frame that is under way at `time` ends at or after it.
const frameAt = (frames, time) => frames[indexAt(frames, time - 2e-5) + 1];

const nearest = (stops, time) => stops.reduce(
    (best, [stop]) => Math.abs(stop - time) < Math.abs(best - time) ? stop : best, Infinity);

function within(points, [from, to]) {
    return points.slice(Math.max(0, indexAt(points, from - 1e-5)), indexAt(points, to) + 2);
}

// Numbers get a numeric axis, unless there are none: then each value gets a level of its own.
function valueAxis(lines, fromZero) {
    const values = lines.flatMap(line => line.points.map(point => point[1]));
    const numbers = values.filter(isNumber);
    if (numbers.length) {
        const range = widened(extent(fromZero ? [0].concat(numbers) : numbers));
        return {
            range,
            level: value => isNumber(value) ? value : undefined,
            ticks: roundTicks(range, 5).map(value => [value, tickLabel(value)]),
        };
    }
    const levels = new Map([...new Set(values)].sort().map((name, i) => [name, i]));
    const every = Math.ceil(levels.size / 6);
    return {
        range: [-0.3, Math.max(levels.size, 1) - 0.7],
        stepped: true,
        level: value => levels.get(value),
        ticks: [...levels].filter((_, i) => i % every === 0).map(([name,
                                                                   i]) => [i, name.slice(0, 10)]),
    };
}

// A run in the background may leave the plot, rather than flatten those in front.
function fittingAxis(lines) {
    const all = valueAxis(lines), front = valueAxis(lines.filter(line => line.role !== 'other'));
    const size = axis => axis.range[1] - axis.range[0];
    return all.stepped || front.stepped || size(all) <= 3 * size(front) ? all : front;
}

// A value with no level, such as NaN among numbers, breaks the line. With `bars`, a value holds
// back to the point before it, as a frame's length does.
function linePath(points, x, y, axis, bars) {
    let path = '', down = false;
    for (const [time, value] of points) {
        const level = axis.level(value);
        if (level !== undefined) {
            const px = x(time).toFixed(1), py = y(level).toFixed(1);
            if (!down)
                path += `M${bars ? x(time - value / 1000).toFixed(1) : px} ${py}H${px}`;
            else
                path += bars ? `V${py}H${px}` : axis.stepped ? `H${px}V${py}` : `L${px} ${py}`;
        }
        down = level !== undefined;
    }
    return path;
}

function drawLine(line, x, y, axis, bars) {
    if (line.isHeld) axis = {...axis, stepped: true};
    if (!line.dots)
        return svg(
            'path', {class: `line ${line.role}`, d: linePath(line.points, x, y, axis, bars)},
            svg('title', {}, line.name));
    return line.points.filter(([, value]) => axis.level(value) !== undefined)
        .map(
            ([time, value]) =>
                svg('circle',
                    {class: `dot ${line.role}`, cx: x(time), cy: y(axis.level(value)), r: 4}));
}

const MARKS = {
    input: {
        shape: 'm0 -4l4.5 8h-9z',
        tell: (count, label) => label + (count > 1 ? ` and ${count - 1} more` : '')
    },
    pause: {
        shape: 'm-4 -4h3v8h-3zm5 0h3v8h-3z',
        tell: (_, time) => `game time stood still for ${seconds(time)}`
    },
    clamp: {
        shape: 'm0 4l4.5 -8h-9z',
        tell: (count, time) => `${counted(count, 'frame')} clamped, ${seconds(time)} lost`
    },
};

function drawMark([kind, time, count, detail], x, y) {
    return svg(
        'path', {class: `mark ${kind}`, d: `M${x} ${y}${MARKS[kind].shape}`},
        svg('title', {}, `${seconds(time)}: ${MARKS[kind].tell(count, detail)}`));
}

// Returns the picture, a function that moves its cursor, one from a pixel to a time, and the
// scales. With `marks`, it is a plot of frame times.
function drawPlot({label, width, height, span, lines, firstAt, widestAt, marks, limit}) {
    const left = width < 500 ? 52 : 70, right = width - 14, top = 10,
          bottom = height - (marks ? 46 : 22);
    const shown = lines.map(line => ({...line, points: within(line.points, span)}));
    const axis = marks ? valueAxis(shown, true) : fittingAxis(shown);
    const x = scale(span, left, right), y = scale(axis.range, bottom, top);
    const inSpan = time => time >= span[0] && time <= span[1];
    const across = (kind, level) =>
        svg('line', {class: kind, x1: left, x2: right, y1: y(level), y2: y(level)});
    const upright = (kind, px) => svg('line', {class: kind, x1: px, x2: px, y1: 4, y2: bottom + 4});
    const text = (px, py, anchor, words) =>
        svg('text', {x: px, y: py, 'text-anchor': anchor}, words);
    const cursor = upright('cursor', -1);
    const clip = {x: left - 4, width: right - left + 8, height: bottom + 5};
    clip.viewBox = `${clip.x} 0 ${clip.width} ${clip.height}`;

    const picture = svg(
        'svg', {width, height, role: 'img', 'aria-label': label},
        axis.ticks.map(
            ([level, name]) => [across('grid', level), text(left - 8, y(level) + 4, 'end', name)]),
        roundTicks(span, Math.ceil(width / 80))
            .map(time => text(x(time), height - 4, 'middle', `${time} s`)),
        limit > 0 && limit < axis.range[1] &&
            [across('limit', limit), text(right, y(limit) - 4, 'end', 'clamp')],
        svg('svg', clip, shown.map(line => drawLine(line, x, y, axis, Boolean(marks)))),
        (marks ?? [])
            .filter(mark => inSpan(mark[1]))
            .map(mark => drawMark(mark, x(mark[1]), bottom + (mark[0] === 'input' ? 21 : 10))),
        inSpan(widestAt) && upright('widest', x(widestAt)),
        inSpan(firstAt) && upright('first', x(firstAt)), cursor);
    return {
        picture,
        x,
        y,
        moveCursor: time => cursor.setAttribute('transform', `translate(${x(time) + 1})`),
        timeAt: scale([left, right], span[0], span[1]),
    };
}

function followPointer(plot, moveTo, slider) {
    plot.picture.onpointerdown = plot.picture.onpointermove = event => {
        if (event.buttons === 1)
            moveTo(plot.timeAt(event.clientX - plot.picture.getBoundingClientRect().left));
    };
    plot.picture.onclick = () => slider.focus({preventScroll: true});
}

const MAP = {
    width: 240,
    height: 150,
    margin: 16,
    trailSeconds: 0.5
};

// From the world to a map, at one scale for x and y and for every run.
function mapProjection(tracks, yUp) {
    const all = axis => tracks.flatMap(
        track => track.entities.flatMap(entity => entity[axis].map(point => point[1])));
    const [x0, x1] = extent(all('x').filter(isNumber)),
               [y0, y1] = extent(all('y').filter(isNumber));
    const zoom = 1 /
        (Math.max(
             (x1 - x0) / (MAP.width - 2 * MAP.margin), (y1 - y0) / (MAP.height - 2 * MAP.margin)) ||
         1);
    return ([x, y]) =>
               [MAP.width / 2 + (x - (x0 + x1) / 2) * zoom,
                MAP.height / 2 + (y - (y0 + y1) / 2) * (yUp ? -zoom : zoom)];
}

function positionAt(entity, time) {
    const position = [pointAt(entity.x, time)?.[1], pointAt(entity.y, time)?.[1]];
    return position.every(isNumber) ? position : undefined;
}

function drawEntity(entity, role, time, project, named) {
    const position = positionAt(entity, time);
    if (!position) return [];
    const trail =
        Array.from({length: 16}, (_, i) => positionAt(entity, time - MAP.trailSeconds * i / 15));
    const [cx, cy] = project(position), late = cx > MAP.width / 2;
    return [
        svg('polyline',
            {class: `line ${role}`, points: trail.filter(Boolean).map(project).join(' ')}),
        svg('circle', {class: `dot ${role}`, cx, cy, r: 3.5},
            svg('title', {}, `${entity.name}: ${position.join(', ')}`)),
        named &&
            svg('text', {x: cx + (late ? -8 : 8), y: cy - 5, 'text-anchor': late ? 'end' : 'start'},
                entity.name),
    ];
}

// Rings stand where `reference` has its entities.
function drawMap(track, role, reference, time, project) {
    const moves = ({x, y}) => x.length > 1 || y.length > 1;
    const named = (reference.entities.some(moves) ? track.entities.filter(moves) : track.entities)
                      .slice(0, 4);
    const ghosts =
        track === reference ? [] : reference.entities.map(entity => positionAt(entity, time));
    return svg(
        'svg', {
            viewBox: `0 0 ${MAP.width} ${MAP.height}`,
            role: 'img',
            'aria-label': `Positions: ${track.name}`
        },
        ghosts.filter(Boolean).map(project).map(
            ([cx, cy]) => svg('circle', {class: 'ghost', cx, cy, r: 5.5})),
        track.entities.map(
            entity => drawEntity(entity, role, time, project, named.includes(entity))));
}

// A frame-time log: its figures, a plot, and its longest frames.

const milliseconds = length => `${Number(length.toPrecision(4))} ms`;

function figuresOf(log) {
    const figure = (name, value, tone = '') =>
        html('div', {}, html('dt', {}, name), html('dd', {class: tone}, value));
    const rate = fps => `${fps.toFixed(1)} FPS`;
    return html(
        'dl', {class: 'figures'}, figure('Average', rate(log.averageFps)),
        figure('1% low', rate(log.low1PercentFps)), figure('0.1% low', rate(log.low01PercentFps)),
        figure('Median', milliseconds(log.medianMs)),
        figure('Longest', milliseconds(log.longestMs), log.clampedFrames ? 'bad' : ''));
}

function longestTable(log, isClamped, moveTo) {
    const cell = (tag, words, tone = '') => html(tag, {class: `number ${tone}`}, words);
    const row = (frame, rank) => html(
        'tr', {}, html('td', {class: 'faint'}, rank + 1),
        cell('td', button(frame.frame, () => moveTo(frame.at + frame.lengthMs / 1000))),
        cell('td', `${frame.at.toFixed(3)} s`),
        cell('td', milliseconds(frame.lengthMs), isClamped(frame) ? 'bad' : ''),
        cell('td', `${(frame.lengthMs / log.medianMs).toFixed(1)}×`));
    const titles = ['frame', 'starts at', 'takes', 'of median'].map(title => cell('th', title));
    return html(
        'table', {class: 'longest'}, html('thead', {}, html('tr', {}, html('th'), titles)),
        html('tbody', {}, log.longestFrames.map(row)));
}

// Only frames that stand out are marked. The longest is drawn last, to lie on top.
function markLongest(plot, log, isClamped) {
    const marks = log.longestFrames.map((frame, rank) => {
        const cx = plot.x(frame.at + frame.lengthMs / 2000), cy = plot.y(frame.lengthMs);
        return frame.lengthMs > 1.5 * log.medianMs &&
            svg('g', {}, svg('circle', {cx, cy, r: 8, class: isClamped(frame) ? 'bad' : ''}),
                svg('text', {class: 'rank', x: cx, y: cy + 4, 'text-anchor': 'middle'}, rank + 1));
    });
    plot.picture.append(...marks.filter(Boolean).reverse());
}

// A point is a frame's end, its length and its number.
function addLog(main, {title, log, start, clampMs, points: flat}) {
    const points = grouped(flat, 3), isClamped = frame => clampMs > 0 && frame.lengthMs > clampMs;
    const figure = html('figure', {class: 'plot'}), reading = html('output', {class: 'note'});
    const slider = html('input', {
        type: 'range',
        min: 0,
        max: points.length - 1,
        autocomplete: 'off',
        'aria-label': 'Frame'
    });
    let plot;
    const show = () => {
        const [end, length, frame] = points[slider.value];
        const at = Math.max(0, end - length / 1000);
        reading.textContent =
            `Frame ${frame} starts at ${at.toFixed(3)} s and takes ${milliseconds(length)}.`;
        slider.setAttribute('aria-valuetext', reading.textContent);
        plot.moveCursor(end - length / 2000);
    };
    const moveTo = time => {
        slider.value = indexAt(points, time - 2e-5) + 1;
        show();
    };
    const draw = () => {
        plot = drawPlot({
            label: 'Frame times',
            width: Math.max(figure.clientWidth, 240),
            height: 280,
            span: [start, Math.max(points.at(-1)[0], start + 1e-3)],
            lines: [{role: 'reference', name: title, points}],
            marks: [],
            limit: clampMs,
        });
        markLongest(plot, log, isClamped);
        followPointer(plot, moveTo, slider);
        figure.replaceChildren(plot.picture);
        show();
    };
    const about = [
        `${counted(log.frames, 'frame')} in ${seconds(log.totalMs / 1000)}`,
        `read as ${log.format}`, log.stream && `from the stream ${log.stream}`
    ];
    main.append(html(
        'section', {class: 'log'}, html('h1', {}, breakable(title, /(?<=\/)/)),
        html('p', {}, `${about.filter(Boolean).join(', ')}.`),
        log.clampedFrames > 0 &&
            html(
                'p', {class: 'bad'},
                `${counted(log.clampedFrames, 'frame')} over the clamp of ${
                    milliseconds(clampMs)}, losing ${milliseconds(log.lostMs)}.`),
        figuresOf(log), html('h2', {}, 'Frame times ', html('span', {class: 'note'}, 'ms')), figure,
        html('div', {class: 'transport'}, slider), reading,
        points.length < log.frames &&
            html('p', {class: 'note'}, 'Thinned to fit, keeping every peak.'),
        html('h2', {}, 'The longest frames'), longestTable(log, isClamped, moveTo)));
    slider.oninput = show;
    addEventListener('resize', draw);
    draw();
    moveTo(log.longestFrames[0].at + log.longestMs / 1000);
}

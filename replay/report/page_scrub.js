// The plots of one section, with the scrubber and all that follows it.

const MOST_PLOTS = 8;  // Further fields are there for their findings' cards.

function unpackTrack(track, section) {
    return {
        ...track,
        name: runName(section.runs[track.run].name),
        firstAt: section.runs[track.run].firstAt,
        widestAt: section.runs[track.run].widestAt,
        fields: track.fields.map(field => ({...field, points: grouped(field.points, 2)})),
        frames: grouped(track.frames, 3),
        entities: section.plots.entities.map((path, i) => ({
                                                 name: path.replace(/(\.Transform)?\.x$/, ''),
                                                 x: grouped(track.coordinates[2 * i], 2),
                                                 y: grouped(track.coordinates[2 * i + 1], 2),
                                             })),
    };
}

// A golden has values at its checkpoints alone.
function unpackGolden(fields) {
    return {
        name: 'golden',
        dots: true,
        frames: [],
        marks: [],
        fields: fields.map(flat => ({points: grouped(flat, 2), dots: true}))
    };
}

const signed = number => (number > 0 ? '+' : '−') + Number(Math.abs(number).toPrecision(4));

class Explorer {
    constructor(section) {
        this.plots = section.plots;
        this.played = section.plots.tracks.map(track => unpackTrack(track, section));
        this.goldens = section.golden?.map(unpackGolden);  // One for each run.
        this.paths = this.plots.paths.slice(0, MOST_PLOTS);
        this.isAtFault = this.paths.map(path => isAtFault(section, path));
        this.limits = this.goldens ? [] : findDrifts(section, this.played);
        for (const track of this.played)
            track.tone = standingOf(section, section.runs[track.run], track, this.played[0]).tone;
        this.hasTicks = !section.coverage || section.runs.some(run => run.ticks);
        this.whole = [0, Math.max(...this.played.map(track => track.end)) || 1];
        this.span = this.whole;
        this.yUp = false;
        this.legend = html('p', {class: 'note legend'});
        // The scrubber floats over all that is in its box, so these two stand outside.
        this.element =
            html('div', {}, html('h2', {}, 'Over game time'), this.legend, this.layOut());
    }

    layOut() {
        this.figures = html('div');
        this.values = html('table', {class: 'values'});
        this.maps = html('div', {class: this.played.length > 3 ? 'maps' : 'maps few'});
        const flip = toggle('y points up', on => {
            this.yUp = on;
            this.draw();
        });
        const thinned = this.played.filter(track => track.fields.some(field => field.thinned));
        const names = thinned.length < this.played.length ?
            thinned.map(track => track.name).join(', ') :
            'all runs';
        return html(
            'div', {}, this.figures,
            thinned.length > 0 &&
                html('p', {class: 'note'}, `Thinned to fit, keeping every peak: ${names}.`),
            html('h2', {}, 'At the scrubber'),
            html('div', {class: 'scroll', tabindex: 0}, this.values), this.layOutColours(),
            this.plots.entities.length > 0 &&
                [
                    this.maps,
                    html(
                        'p', {class: 'note'},
                        `Positions, with rings where ${this.played[0].name} has them. `, flip),
                ],
            this.layOutScrubber());
    }

    layOutColours() {
        const has = tone => this.played.some(track => track.tone === tone);
        return html(
            'p', {class: 'note'},
            `Under a value is its gap from the ${
                this.goldens ?
                    'golden' :
                    'reference'} at the same instant, and that instant if it is earlier.`,
            has('bad') &&
                [' It is ', html('span', {class: 'bad'}, 'red'), ' in a run that differs.'],
            has('some') &&
                [' It is ', html('span', {class: 'some'}, 'amber'), ' where a run drifts.']);
    }

    layOutScrubber() {
        this.slider =
            html('input', {type: 'range', min: 0, autocomplete: 'off', 'aria-label': 'Game time'});
        this.slider.oninput = () => this.moveTo(this.stops[this.slider.value][0]);
        this.slider.onkeydown = event => {
            const factor = {'+': 1 / 4, '=': 1 / 4, '-': 4}[event.key];
            if (factor && !event.ctrlKey && !event.metaKey) this.zoom(factor);
        };
        this.clock = html('output');
        const closeIn = time => {
            this.time = time;
            this.zoom(0.5 / (this.span[1] - this.span[0]));
        };
        this.toFirst = button('First difference', () => closeIn(this.chosen.firstAt));
        this.toWidest = button('Widest gap', () => closeIn(this.chosen.widestAt));
        this.zoomOut = button('Whole run', () => this.zoom(Infinity));
        return html(
            'div', {class: 'scrubber'}, html('div', {class: 'transport'}, this.slider, this.clock),
            html(
                'div', {class: 'buttons'}, this.toFirst, this.toWidest,
                button('Zoom in', () => this.zoom(1 / 4)), this.zoomOut));
    }

    roleOf(track) {
        return track === this.reference ? 'reference' : track === this.chosen ? 'chosen' : 'other';
    }

    key(track) {
        return html(
            'span', {class: `key ${this.roleOf(track)}${track.dots ? ' dots' : ''}`},
            breakable(track.name.replace(' FPS', '\xa0FPS'), /(?=[+@/])/));
    }

    choose(track) {
        this.chosen = track;
        this.reference = this.goldens?.[this.played.indexOf(track)] ?? this.played[0];
        this.tracks = [...new Set([this.reference, track, ...this.played])];
        this.time =
            track.widestAt ?? track.firstAt ?? track.drift?.at ?? this.time ?? this.whole[1] / 2;
        this.zoom(1);
    }

    zoom(factor) {
        const length =
            Math.min(this.whole[1], Math.max(0.02, (this.span[1] - this.span[0]) * factor));
        const from = Math.max(0, Math.min(this.time - length / 2, this.whole[1] - length));
        this.span = length > this.whole[1] * 0.999 ? this.whole : [from, from + length];
        this.draw();
    }

    // The reference and the chosen run are drawn last, to lie on top.
    lines(pointsOf) {
        const others = this.tracks.filter(track => this.roleOf(track) === 'other');
        return [...others, ...this.pair].map(track => ({
                                                 name: track.name,
                                                 role: this.roleOf(track),
                                                 dots: track.dots,
                                                 points: pointsOf(track)
                                             }));
    }

    addFigure(title, pointsOf, unit, options) {
        const plot = drawPlot({
            width: Math.max(this.figures.clientWidth, 300),
            span: this.span,
            firstAt: this.chosen.firstAt,
            widestAt: this.chosen.widestAt,
            lines: this.lines(pointsOf),
            ...options,
        });
        followPointer(plot, time => this.moveTo(nearest(this.stops, time)), this.slider);
        const readings =
            this.pair.filter(track => pointsOf(track).length).map(track => [track, html('span')]);
        const keys =
            readings.map(([track, reading]) => html('span', {}, this.key(track), ': ', reading));
        this.figures.append(html('figure', {class: 'plot'}, caption(title, keys), plot.picture));
        this.followers.push(time => {
            plot.moveCursor(time);
            for (const [track, reading] of readings) {
                const point = options.marks ? frameAt(track.frames, time) :
                                              this.pointOf(track, pointsOf(track));
                reading.textContent = point ? brief(point[1]) + unit : '–';
            }
        });
    }

    findStops() {
        const series =
            this.pair.flatMap(track => [track.frames, ...track.fields.map(field => field.points)]);
        const times = new Set(series.flatMap(points => points.map(point => point[0])))
                          .add(Number(this.time.toFixed(5)));
        return [...times]
            .filter(time => time >= this.span[0] - 1e-5 && time <= this.span[1] + 1e-5)
            .sort((a, b) => a - b)
            .map(time => [time]);
    }

    draw() {
        this.pair = [...new Set([this.reference, this.chosen])];
        this.stops = this.findStops();
        this.slider.max = this.stops.length - 1;
        this.toFirst.hidden = this.chosen.firstAt === undefined;
        this.toWidest.hidden = this.chosen.widestAt === undefined;
        this.legend.replaceChildren(
            this.toFirst.hidden ? '' : html('span', {class: 'first'}, 'first difference'),
            this.toWidest.hidden ? '' : html('span', {class: 'widest'}, 'widest gap'));
        this.zoomOut.disabled = this.span === this.whole;
        this.project = mapProjection(this.played, this.yUp);

        this.followers = [];
        const height = this.figures.offsetHeight;  // Holding it keeps the page from jumping.
        this.figures.style.minHeight = `${height}px`;
        this.figures.replaceChildren();
        this.paths.forEach((path, i) => {
            const part = this.played.some(track => track.fields[i].state) ? 'state' : 'view';
            this.addFigure(
                [
                    html('code', {}, path),
                    this.hasTicks && html('span', {class: 'faint'}, ` ${part}`)
                ],
                track => track.fields[i].points, '', {
                    label: `${path} over game time`,
                    height: this.paths.length > 2 ? 140 : 190,
                });
        });
        const legend =
            Object.keys(MARKS).filter(kind => this.chosen.marks.some(mark => mark[0] === kind));
        this.addFigure(
            [
                html('code', {}, 'frame times'),
                html('span', {class: 'faint'}, ' ms', legend.map(legendEntry))
            ],
            track => track.frames, ' ms', {
                label: 'Frame times over game time',
                height: 140,
                marks: this.chosen.marks,
                limit: this.plots.clampMs
            });
        this.figures.style.minHeight = '';
        this.moveTo(this.time);
    }

    // A line holds its value until its next point. A dot has one only at its own instant.
    pointOf(track, points) {
        const point = pointAt(points, this.time + 1e-5);
        return point && (!track.dots || this.time - point[0] < 2e-5) ? point : undefined;
    }

    // Of a value with a gap: 'bad' or 'some', as its run is; 'timing' if the gap is wide, but the
    // reference has that value a frame or two away; or else ''.
    toneOfGap(track, i, point, gap) {
        if (this.goldens) return 'bad';
        if (track.tone === 'bad' &&
            (this.isAtFault[i] || gapAt(point, track.fields[i], this.reference.fields[i], 0)))
            return 'bad';
        const beyond = gapBeyondTiming(point, track, this.reference, i);
        if (beyond && beyond >= this.limits[i]) return 'some';
        return gap >= this.limits[i] ? 'timing' : '';
    }

    valueCell(track, i) {
        const field = track.fields[i], point = this.pointOf(track, field.points);
        if (!point) {
            const isLacking = track.tone === 'bad' && this.time <= track.end &&
                isNumber(this.pointOf(this.reference, this.reference.fields[i].points)?.[1]) &&
                !this.goldens;
            return html('td', {class: isLacking ? 'bad' : ''}, '–', html('small'));
        }
        const [time, value] = point, base = this.reference.fields[i], other = valueAt(base, time);
        const gap = other === undefined ? 0 : distance(value, other, noiseOf(field, base));
        const tone = gap ? this.toneOfGap(track, i, point, gap) : '';
        const size = [gap > 0 && isFinite(gap) && signed(value - other), tone === 'timing' && tone];
        const isEarlier = time < (this.pointOf(this.reference, base.points)?.[0] ?? time);
        return html(
            'td', {class: tone, title: `${value} at ${seconds(time)}`},
            gap && brief(value) === brief(other) ? String(value) : brief(value),
            html(
                'small', {}, html('div', {}, size.filter(Boolean).join(', ')),
                isEarlier && `at ${seconds(time)}`));
    }

    showValues() {
        const frameRow = (name, tell) =>
            html('tr', {}, html('th', {scope: 'row'}, name), this.tracks.map(track => {
                const frame = frameAt(track.frames, this.time);
                return html('td', {class: 'faint'}, frame ? tell(frame) : '–');
            }));
        this.values.replaceChildren(
            html(
                'thead', {},
                html(
                    'tr', {}, html('th'),
                    this.tracks.map(track => html('th', {scope: 'col'}, this.key(track))))),
            html(
                'tbody', {},
                this.paths.map(
                    (path, i) => html(
                        'tr', {}, html('th', {scope: 'row'}, pathOf(path)),
                        this.tracks.map(track => this.valueCell(track, i)))),
                frameRow('frame', frame => String(frame[2])),
                frameRow('ends at', frame => seconds(frame[0])),
                frameRow('and takes', frame => `${frame[1]} ms`)));
    }

    moveTo(time) {
        this.time = time;
        this.slider.value = indexAt(this.stops, time + 1e-5);
        const tick = Math.floor((time + 1e-5) * this.plots.tickRate);
        this.clock.textContent = seconds(time) + (this.hasTicks ? `, tick ${tick}` : '');
        this.slider.setAttribute('aria-valuetext', this.clock.textContent);
        this.followers.forEach(follow => follow(time));
        this.showValues();
        this.maps.replaceChildren(...this.played.map(
            track => html(
                'figure', {}, html('figcaption', {}, this.key(track)),
                drawMap(track, this.roleOf(track), this.played[0], time + 1e-5, this.project))));
    }
}

function legendEntry(kind) {
    const icon =
        svg('svg', {width: 22, height: 10, style: 'display: inline'},
            svg('path', {class: `mark ${kind}`, d: `M16 5${MARKS[kind].shape}`}));
    return [icon, ` ${kind}`];
}

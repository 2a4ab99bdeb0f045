// Lays out each section: the verdict and the findings, the table of runs, then the plots.

// The run that the reader has chosen. All that shows one run beside the reference follows it.
class Choice {
    starters = [];
    followers = [];

    // For what can be drawn only once it is on the page, and has a width.
    onStart(starter) {
        this.starters.push(starter);
    }

    onChange(follower) {
        this.followers.push(follower);
    }

    start() {
        this.starters.forEach(starter => starter());
    }

    set(run) {
        this.followers.forEach(follower => follower(run));
    }
}

function baseOf(section) {
    const reference = section.runs.find(run => run.reference);
    return reference ? `the reference, ${runName(reference.name)}` : 'the golden';
}

function summaryOf(section) {
    const others = section.runs.filter(run => !run.reference), base = baseOf(section);
    const [apart, drifting] =
        ['bad', 'some'].map(tone => others.filter(run => run.tone === tone).length);
    if (!others.length || section.runs.some(run => run.reference && run.headline)) return '';
    if (!apart && toneOf(section.verdict) === 'bad' && section.findings)
        return 'No whole run fails, but an experiment shows a fault.';
    if (others.length === 1) {
        const verb = {
            bad: 'differs from',
            some: 'drifts from',
            good: 'agrees with'
        }[others[0].tone];
        return `${runName(others[0].name)} ${verb} ${base}${drifting ? ', but by no error' : ''}.`;
    }
    const some = (count, verb) =>
        `${count} of ${others.length} runs ${verb}${count === 1 ? 's' : ''} from ${base}`;
    if (!apart)
        return drifting ?
            `${some(drifting, 'drift')}, but by no error.` :
            `${others.length === 2 ? 'Both' : `All ${others.length}`} runs agree with ${base}.`;
    return `${some(apart, 'differ')}.` +
        (drifting ? ` ${drifting} more drift${drifting === 1 ? 's' : ''}, but by no error.` : '');
}

function resultOf(run, base) {
    const place = run.cause && placeOf(run.cause);
    return html(
        'p', {class: `result ${run.tone}`}, html('strong', {}, `${runName(run.name)}: `),
        run.why ?? `agrees with ${base}`, place && [' (', html('code', {}, place), ')']);
}

// `chooser` makes the control that stands before a run's name.
function runTable(section, chooser) {
    const counts = ['ticks', 'frames'].filter(name => section.runs.some(run => run[name]));
    const number = (tag, value) => html(tag, {class: 'number'}, value.toLocaleString('en'));
    const unplayed = run => run.unplayed > 0 &&
        html('small', {class: 'some'},
             `The last ${counted(run.unplayed, 'frame')} of this log went unplayed.`);
    const row = (run, index) => html(
        'tr', {}, html('td', {}, html('label', {}, chooser(run, index), runName(run.name))),
        html('td', {class: run.tone}, run.word), counts.map(name => number('td', run[name])),
        html('td', {class: 'headline'}, run.why, unplayed(run)));
    return html(
        'table', {class: 'runs', style: `--counts: ${counts.length || 1}`},
        html(
            'thead', {},
            html(
                'tr', {}, html('th', {}, 'run'), html('th', {}, 'verdict'),
                counts.map(name => number('th', name)), html('th'))),
        html('tbody', {}, section.runs.map(row)));
}

// Two versions of a game, side by side.
function versionsOf({films, scenes}, choice) {
    return scenes.map(scene => {
        const film = films[scene.film];
        const player = new Player(film, scene, {
            marked: 'what differs',
            note: `Both have had the same input. It starts at ${seconds(film.from)}.`
        });
        choice.onStart(() => player.show(scene.reel));
        return player.element;
    });
}

function addSection(main, section, number) {
    const explorer = section.plots && new Explorer(section), choice = new Choice();
    const trackOf = index => explorer?.played.find(track => track.run === index);
    section.runs.forEach(
        (run, i) => Object.assign(run, standingOf(section, run, trackOf(i), explorer?.played[0])));

    const result = html('div', {'aria-live': 'polite'}), radios = [];
    const choose = index => {
        const run = section.runs[index];
        if (!trackOf(index)) return;
        if (radios[index]) radios[index].checked = true;
        result.replaceChildren(run.tone === 'faint' ? '' : resultOf(run, baseOf(section)));
        explorer.choose(trackOf(index));
    };
    const chooser = (run, index) => {
        if (!trackOf(index) || explorer.played.length === 1) return null;
        if (run.tone === 'faint') return html('span', {class: 'key reference'});
        // Going back to the page must not bring back a choice that the plots know nothing of.
        radios[index] = html('input', {type: 'radio', name: `run${number}`, autocomplete: 'off'});
        radios[index].onchange = () => choice.set(index);
        return radios[index];
    };
    const text = wrappedText(section.text);
    const textLeads = section.ofVersions || !section.findings && toneOf(section.verdict) === 'bad';
    main.append(html(
        'section', {},
        html(
            'h1', {},
            html(
                'span', {
                    class: `verdict ${
                        section.verdict === 'can be mended' ? 'some' : toneOf(section.verdict)}`
                },
                section.verdict),
            breakable(section.title, /(?<=\/)/)),
        section.preface ? html('p', {class: 'preface'}, section.preface) :
                          html('p', {}, summaryOf(section)),
        textLeads ? text : overviewOf(section, explorer, choice),
        section.patch && patchOf(section, choice),
        section.ofVersions && versionsOf(section, choice),
        section.runs.length > 0 && [html('h2', {}, 'Whole runs'), runTable(section, chooser)],
        !textLeads && html('details', {}, html('summary', {}, 'The report as text'), text), result,
        explorer?.element));
    choice.start();
    if (!explorer) return;
    const first = trackOf(section.runs.findIndex(run => run.headline)) ??
        explorer.played[section.golden ? 0 : 1] ?? explorer.played[0];
    choose(first.run);
    choice.onChange(choose);
    addEventListener('resize', () => explorer.draw());
}

function layOutPage(main, sections) {
    if (sections[0]?.log) return addLog(main, sections[0]);
    const [bad, good] =
        ['bad', 'good'].map(tone => sections.filter(section => toneOf(section.verdict) === tone));
    if (sections.length !== 1)
        main.append(
            html('p', {}, `${good.length} of ${counted(sections.length, 'scenario')} passed.`));
    [...bad, ...good].forEach(
        (section, number) => addSection(main, {runs: [], ...section}, number));
}

layOutPage(document.querySelector('main'), JSON.parse(document.getElementById('data').textContent));

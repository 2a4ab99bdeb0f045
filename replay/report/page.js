// Lays out each section: the verdict and the findings, the table of runs, then the plots.

const PASSES = ['identical', 'close'];
const toneOf = verdict => PASSES.includes(verdict) ? 'good' : 'bad';

function baseOf(section) {
    const reference = section.runs.find(run => run.reference);
    return reference ? `the reference, ${runName(reference.name)}` : 'the golden';
}

function summaryOf(section) {
    const others = section.runs.filter(run => !run.reference);
    const apart = others.filter(run => toneOf(run.verdict) === 'bad').length;
    const reference = section.runs.find(run => run.reference);
    const base = baseOf(section);
    if (!others.length || reference?.headline) return '';
    if (!apart && toneOf(section.verdict) === 'bad' && section.findings)
        return 'The whole runs agree, but an experiment shows a fault.';
    if (others.length === 1)
        return `${runName(others[0].name)} ${apart ? 'differs from' : 'agrees with'} ${base}.`;
    return apart ?
        `${apart} of ${others.length} runs ${apart === 1 ? 'differs' : 'differ'} from ${base}.` :
        `All ${others.length} runs agree with ${base}.`;
}

function resultOf(run, base) {
    const place = run.cause && placeOf(run.cause);
    return html(
        'p', {class: `result ${run.headline ? 'bad' : 'good'}`},
        html('strong', {}, `${runName(run.name)}: `), run.headline ?? `agrees with ${base}`,
        place && [' (', html('code', {}, place), ')']);
}

// `chooser` makes the control that stands before a run's name.
function runTable(section, chooser) {
    const number = (tag, value) => html(tag, {class: 'number'}, value.toLocaleString('en'));
    const row = (run, index) => html(
        'tr', {}, html('td', {}, html('label', {}, chooser(run, index), runName(run.name))),
        run.reference && !run.headline ? html('td', {class: 'faint'}, 'reference') :
                                         html('td', {class: toneOf(run.verdict)}, run.verdict),
        number('td', run.ticks), number('td', run.frames),
        html('td', {class: 'headline'}, run.headline));
    return html(
        'table', {class: 'runs'},
        html(
            'thead', {},
            html(
                'tr', {}, html('th', {}, 'run'), html('th', {}, 'verdict'), number('th', 'ticks'),
                number('th', 'frames'), html('th'))),
        html('tbody', {}, section.runs.map(row)));
}

function addSection(main, section, number) {
    const explorer = section.plots && new Explorer(section);
    const trackOf = index => explorer?.played.find(track => track.run === index);
    const result = html('div', {'aria-live': 'polite'});
    const choose = track => {
        const run = section.runs[track.run];
        result.replaceChildren(
            run.reference && !run.headline ? '' : resultOf(run, baseOf(section)));
        explorer.choose(track);
    };
    const firstApart = section.runs.findIndex(run => run.headline);
    const first =
        trackOf(firstApart) ?? explorer?.played[section.golden ? 0 : 1] ?? explorer?.played[0];

    const chooser = (run, index) => {
        if (!trackOf(index) || explorer.played.length === 1) return null;
        if (run.reference && !run.headline) return html('span', {class: 'key reference'});
        // Going back to the page must not bring back a choice that the plots know nothing of.
        const radio = html('input', {type: 'radio', name: `run${number}`, autocomplete: 'off'});
        radio.checked = trackOf(index) === first;
        radio.onchange = () => choose(trackOf(index));
        return radio;
    };
    const text = html('pre', {tabindex: 0}, section.text);
    const textLeads = !section.findings && toneOf(section.verdict) === 'bad';
    main.append(html(
        'section', {},
        html(
            'h1', {}, html('span', {class: `verdict ${toneOf(section.verdict)}`}, section.verdict),
            section.title),
        section.preface ? html('p', {class: 'preface'}, section.preface) :
                          html('p', {}, summaryOf(section)),
        textLeads ? text : overviewOf(section),
        section.runs.length > 0 && [html('h2', {}, 'Whole runs'), runTable(section, chooser)],
        !textLeads && html('details', {}, html('summary', {}, 'The report as text'), text), result,
        explorer?.element));
    if (explorer) {
        choose(first);
        addEventListener('resize', () => explorer.draw());
    }
}

function layOutPage(main, sections) {
    const [bad, good] =
        ['bad', 'good'].map(tone => sections.filter(section => toneOf(section.verdict) === tone));
    if (sections.length !== 1)
        main.append(
            html('p', {}, `${good.length} of ${counted(sections.length, 'scenario')} passed.`));
    [...bad, ...good].forEach(
        (section, number) => addSection(main, {runs: [], ...section}, number));
}

layOutPage(document.querySelector('main'), JSON.parse(document.getElementById('data').textContent));

// Lays out each section: the verdict and the explanation, the table of runs, then the plots.

const PASSES = ['identical', 'close'];
const toneOf = verdict => PASSES.includes(verdict) ? 'good' : 'bad';

function summaryOf(section) {
    const others = section.runs.filter(run => !run.reference);
    const apart = others.filter(run => toneOf(run.verdict) === 'bad').length;
    const reference = section.runs.find(run => run.reference);
    const base = reference ? `the reference, ${reference.name}` : 'the golden';
    if (!others.length || reference?.headline) return '';
    if (others.length === 1)
        return `Run ${others[0].name} ${apart ? 'differs from' : 'agrees with'} ${base}.`;
    return apart ?
        `${apart} of ${others.length} runs ${apart === 1 ? 'differs' : 'differ'} from ${base}.` :
        `All ${others.length} runs agree with ${base}.`;
}

const withCode = text => text.split('`').map((part, i) => i % 2 ? html('code', {}, part) : part);

function explanationOf(run) {
    const cause = run.cause ?? {};
    const place = cause.file && (cause.line ? `${cause.file}:${cause.line}` : cause.file);
    const writer = [cause.system, cause.callback].filter(Boolean).join('.');
    return html(
        'div', {class: 'cause'},
        html('p', {}, html('strong', {}, `Run ${run.name}: `), run.headline),
        (place || writer) &&
            html(
                'p', {}, html('code', {}, place), writer && [' in ', html('code', {}, writer)],
                cause.kind !== 'unknown' && [' · ', html('strong', {}, cause.kind)]),
        cause.source && html('pre', {}, cause.source.trim()),
        cause.evidence && html('p', {}, withCode(cause.evidence)),
        cause.remedy && html('p', {}, html('strong', {}, 'Fix: '), withCode(cause.remedy)));
}

// `chooser` makes the control that stands before a run's name.
function runTable(section, chooser) {
    const number = (tag, value) => html(tag, {class: 'number'}, value.toLocaleString('en'));
    const row = (run, index) => html(
        'tr', {}, html('td', {}, html('label', {}, chooser(run, index), run.name)),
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
    const explanation = html('div');
    const explain = run => explanation.replaceChildren(run?.headline ? explanationOf(run) : '');
    const firstApart = section.runs.findIndex(run => run.headline);
    const first =
        trackOf(firstApart) ?? explorer?.played[section.golden ? 0 : 1] ?? explorer?.played[0];

    const chooser = (run, index) => {
        if (!trackOf(index) || explorer.played.length === 1) return null;
        if (run.reference && !run.headline) return html('span', {class: 'key reference'});
        const radio = html('input', {type: 'radio', name: `run${number}`});
        radio.checked = trackOf(index) === first;
        radio.onchange = () => {
            explain(run.headline ? run : section.runs[firstApart]);
            explorer.choose(trackOf(index));
        };
        return radio;
    };
    const text = html('pre', {}, section.text);
    const textLeads =
        firstApart < 0 ? toneOf(section.verdict) === 'bad' : section.golden || !explorer;
    main.append(html(
        'section', {},
        html(
            'h1', {}, html('span', {class: `verdict ${toneOf(section.verdict)}`}, section.verdict),
            section.title),
        section.preface ? html('p', {class: 'preface'}, section.preface) :
                          html('p', {}, summaryOf(section)),
        textLeads ? text : explanation,
        section.runs.length > 0 && html('div', {class: 'scroll'}, runTable(section, chooser)),
        !textLeads && html('details', {}, html('summary', {}, 'The report as text'), text),
        explorer?.element));
    explain(section.runs[firstApart]);
    if (explorer) {
        explorer.choose(first);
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

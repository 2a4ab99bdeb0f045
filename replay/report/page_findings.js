// The findings of one section, and beside them what the check covered.

const withCode = text => text.split('`').map((part, i) => i % 2 ? html('code', {}, part) : part);
const placeOf = ({file, line}) => file && (line ? `${file}:${line}` : file);

function valuesOf(section, finding, [first, second, gap]) {
    const {unit, run} = finding.measured, reference = section.runs[0].name;
    if (!gap || run === reference) return null;
    const value = (number, role, name) => html(
        'span', {class: `key ${role}`}, html('code', {}, number), unit && ` ${unit}`,
        ` ${under(name)}`);
    return html(
        'p', {class: 'pair'}, value(first, 'reference', reference), value(second, 'chosen', run),
        html('span', {}, 'off by ', html('code', {}, gap)));
}

function filmOf(section, index) {
    const scene = section.scenes.find(one => one.finding === index);
    if (!scene) return null;
    const player = new Player(section.films[scene.film], scene, section.findings[index]);
    const box = html('details', {}, html('summary', {}, 'See it'), player.element);
    box.ontoggle = () => box.open ? player.open() : player.setPlaying(false);
    box.open = scene === section.scenes[0];
    addEventListener('resize', () => box.open && player.open());
    return box;
}

function findingCard(section, finding, index) {
    const writer = [finding.system, finding.callback].filter(Boolean).join('.');
    const {run} = finding.measured, isGame = Boolean(section.coverage);
    return html(
        'li', {class: `finding ${finding.severity}`},
        html(
            'h3', {},
            html(
                'span', {class: 'severity'},
                finding.severity + (finding.accepted ? ', accepted' : '')),
            html('code', {}, placeOf(finding)),
            writer && html('span', {}, 'in ', html('code', {}, writer)),
            finding.kind !== 'unknown' && html('span', {class: 'faint'}, finding.kind)),
        finding.source && html('pre', {}, finding.source.trim()),
        html('p', {}, html('strong', {}, finding.notice, !isGame && run && `, ${under(run)}`)),
        valuesOf(section, finding, section.pairs[index]),
        finding.evidence && html('p', {}, withCode(finding.evidence)),
        finding.remedy && html('p', {}, html('strong', {}, 'Fix: '), withCode(finding.remedy)),
        filmOf(section, index));
}

function coverageOf({coverage, unseen, plots}) {
    const entry = (title, ...items) => items.flat().some(Boolean) && [
        html('dt', {}, title), items.flat().filter(Boolean).map(item => html('dd', {}, item))
    ].flat();
    const events = coverage?.input.length;
    const entries = [
        entry('Played', seconds(plots.tracks[0].end)),
        coverage &&
            entry(
                'Input', events ? counted(events, 'event') : 'none',
                coverage.autoplayed > 0 && `${coverage.autoplayed} chosen by retick`),
        coverage &&
            entry(
                'Lines that ran',
                coverage.lines ? `${Math.floor(100 * coverage.share)}% of ${
                                     coverage.lines.toLocaleString('en')}` :
                                 'not known'),
        coverage &&
            entry(
                'Never ran',
                coverage.idle.map(
                    one => html(
                        'span', {}, html('code', {}, one.name), ' ',
                        html('span', {class: 'faint'}, placeOf(one))))),
        entry('Not seen', unseen),
    ];
    return (coverage || unseen.length > 0) &&
        html('aside', {}, html('h2', {}, 'What the check covered'), html('dl', {}, entries));
}

function overviewOf(section) {
    const {findings} = section;
    if (!findings) return null;
    return html(
        'div', {class: 'overview'},
        findings.length > 0 &&
            html(
                'div', {}, html('h2', {}, counted(findings.length, 'finding')),
                html(
                    'ol', {class: 'findings'},
                    findings.map((finding, index) => findingCard(section, finding, index)))),
        coverageOf(section));
}

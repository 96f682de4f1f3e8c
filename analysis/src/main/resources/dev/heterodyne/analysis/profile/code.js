'use strict';

const CONTEXT_LINES = 3;
const MOST_LISTED = 5000;
const LINE_COUNTERS = ['instructions', 'divergentBranches', 'transactions', 'bankConflicts', 'l2Misses', 'stallCycles', 'messageBytes'];

/** The lines that cost something and those near them, in order, with a gap where some are left out. */
function annotatedLines(kernel) {
  const rows = [];
  const files = new Set(kernel.lines.map(({file}) => file));
  for (const file of files) {
    const costs = new Map(kernel.lines.filter(cost => cost.file === file).map(({line, counters}) => [line, counters]));
    const source = Object.hasOwn(kernel.sources, file) ? kernel.sources[file] : [];
    if (files.size > 1 && file) rows.push({text: `── ${file}`, counters: {}});
    let next = 1;
    for (const line of costs.keys()) {
      if (line === 0) {
        rows.push({file, line, text: '(no source line)', counters: costs.get(0)});
        continue;
      }
      const first = Math.max(next, line - CONTEXT_LINES);
      if (first > next && next > 1) rows.push({text: '⋮', counters: {}});
      for (next = first; next <= Math.max(line, Math.min(line + CONTEXT_LINES, source.length)); next++) {
        rows.push({file, line: next, text: source[next - 1] ?? '', counters: costs.get(next) ?? {}});
      }
    }
  }
  return rows;
}

function showCode(parent, kernel) {
  const rows = annotatedLines(kernel);
  const measure = kernel.counters.cycles ? 'cycles' : 'instructions';
  const share = ({counters}) => (counters[measure] ?? 0) / (kernel.counters[measure] || 1);
  const source = table([
    ['Line', row => (row.line ? `${row.line}` : '')],
    ['Cost', row => (share(row) > 0 ? percent(share(row)) : '')],
    ...LINE_COUNTERS.filter(key => kernel.counters[key]).map(key => [spelled(key), row => brief(row.counters[key])]),
    ['Source', row => row.text, 'text'],
  ], rows);
  const listing = element('div', 'scrolls');
  const select = chosen => {
    choose(source.tBodies[0].rows, index => rows[index] === chosen);
    const isOwn = ([file, line]) => file === chosen.file && line === chosen.line;
    const start = Math.max(0, Math.min(kernel.listing.findIndex(isOwn), kernel.listing.length - MOST_LISTED));
    const listed = kernel.listing.slice(start, start + MOST_LISTED);
    const code = table([['Line', row => (row[1] ? `${row[1]}` : '')], ['Disassembly', row => row[2], 'text']], listed);
    listing.replaceChildren(code);
    choose(code.tBodies[0].rows, index => isOwn(listed[index]));
    listing.scrollTop = (code.querySelector('.chosen')?.offsetTop ?? 0) - 70;
  };
  rows.forEach((row, index) => {
    const shown = source.tBodies[0].rows[index];
    shown.lastChild.style.background = `linear-gradient(90deg, var(--heat) ${100 * share(row)}%, transparent 0)`;
    shown.classList.add('choice');
    shown.onclick = () => select(row);
  });
  const sourcePane = element('div', 'scrolls', source);
  section(parent, `Source of ${kernel.name}`).append(kernel.listing.length > 0 ? element('div', 'code', sourcePane, listing) : sourcePane);
  if (rows.length > 0) {
    select(rows.reduce((most, row) => (share(row) > share(most) ? row : most)));
    sourcePane.scrollTop = source.querySelector('.chosen').offsetTop - 300;
  }
}

function showCounters(parent, kernel) {
  const pair = (name, value) => element('div', '', element('dt', '', name), element('dd', '', value));
  const counters = Object.entries(kernel.counters).filter(([key]) => key !== 'cycles').map(([key, count]) => pair(spelled(key), grouped(count)));
  const shares = ['occupancy', 'tracedGroups'].filter(key => kernel.figures[key]).map(key => pair(spelled(key), percent(kernel.figures[key])));
  section(parent, `Counters of ${kernel.name} on ${kernel.device}`).append(element('dl', 'counters', ...counters, ...shares));
}

function showVerdicts(parent, {file, source, loops}) {
  const byLine = new Map();
  loops.forEach(loop => byLine.set(loop.line, [...(byLine.get(loop.line) ?? []), loop]));
  const verdict = ({parallel, reason}) => {
    const word = parallel ? 'parallel' : 'sequential';
    return element('div', word, `${word}: ${reason}`);
  };
  const shown = table([
    ['Line', line => `${line}`],
    ['Source', line => source[line - 1], 'text wraps'],
    ['Verdict', line => element('div', '', ...(byLine.get(line) ?? []).map(verdict)), 'words verdict'],
  ], source.map((_, index) => index + 1));
  const pane = element('div', 'scrolls', shown);
  section(parent, `The parallelizer's verdicts on ${file}`).append(pane);
  pane.scrollTop = (shown.querySelector('.parallel, .sequential')?.closest('tr').offsetTop ?? 0) - 70;
}

'use strict';

const MOST_KERNELS = 500;
const POLL_MILLISECONDS = 700;

/** The state holds what the reader has chosen, so that it outlasts an update. */
function showRun(parent, run, state) {
  empty(parent);
  const status = run.exitStatus === undefined ? 'It is still running. ' : run.exitStatus === 0 ? '' : `It ended with status ${run.exitStatus}. `;
  parent.append(element('h1', '', run.title), element('p', 'sentence', run.summary), element('p', 'note', `${status}All times are modelled.`));
  if (run.modelledSeconds > 0) showTimeline(parent, run, state);
  if (run.kernels.length > 0) showKernels(parent, run, state);
  if (run.verdicts) showVerdicts(parent, run.verdicts);
}

function showKernels(parent, run, state) {
  const kernels = run.kernels.slice(0, MOST_KERNELS);
  const list = table([
    ['Kernel', kernel => kernel.name, 'words'],
    ['Device', kernel => kernel.device, 'words'],
    ['Launches', kernel => grouped(kernel.launches)],
    ['Instructions', kernel => grouped(kernel.instructions)],
    ['Cycles', kernel => grouped(kernel.cycles)],
    ['Time', kernel => duration(kernel.modelledSeconds)],
    ['Share', kernel => percent(kernel.modelledSeconds / (run.modelledSeconds || 1))],
    ['Limited by', kernel => kernel.bottleneck, 'words'],
  ], kernels);
  const details = element('div', '');
  section(parent, 'Kernels').append(element('div', 'scrolls', list));
  parent.append(details);
  const keyOf = kernel => `${kernel.device} ${kernel.name}`;
  const select = kernel => {
    choose(list.tBodies[0].rows, index => kernels[index] === kernel);
    empty(details);
    if (kernel.lines.some(({line}) => line > 0) || kernel.listing.length > 0) showCode(details, kernel);
    const tiles = element('div', 'tiles');
    details.append(tiles);
    showCounters(tiles, kernel);
    showRoofline(tiles, run);
    showBalance(tiles, kernel);
    showMatrix(tiles, kernel);
    showLinks(tiles, kernel);
  };
  kernels.forEach((kernel, index) => {
    const row = list.tBodies[0].rows[index];
    row.classList.add('choice');
    row.onclick = () => {
      state.kernel = keyOf(kernel);
      select(kernel);
    };
  });
  select(kernels.find(kernel => keyOf(kernel) === state.kernel) ?? kernels[0]);
}

/** The form that changes parameters. Changes add up from run to run. */
function tuningForm(parameters) {
  const name = element('select', '', ...Object.keys(parameters).map(key => element('option', '', key)));
  const value = element('input', '');
  const again = element('button', '', 'Run again');
  const stop = Object.assign(element('button', '', 'Stop serving'), {type: 'button'});
  const message = element('span', '');
  const form = element('form', '', element('label', '', 'Change ', name), element('label', '', 'to ', value), again, stop, message);
  name.onchange = () => {
    value.value = parameters[name.value];
  };
  name.onchange();
  form.onsubmit = async event => {
    event.preventDefault();
    const [key, chosen] = [name.value, value.value];
    const reply = await fetch('run', {method: 'POST', body: new URLSearchParams({name: key, value: chosen})});
    message.textContent = await reply.text();
    if (reply.ok) parameters[key] = chosen;
  };
  stop.onclick = () => fetch('stop', {method: 'POST'});
  return {form, message};
}

/** Shows the latest run, and beside it the one before. */
async function follow(main, parameters) {
  const {form, message} = tuningForm(parameters);
  const columns = element('div', 'columns');
  main.append(form, columns);
  const states = [{}, {}];
  for (let version = ''; ; await new Promise(resume => setTimeout(resume, POLL_MILLISECONDS))) {
    const reply = await fetch(`runs?since=${version}`).catch(() => null);
    if (!reply) break;
    if (reply.status !== 200) continue;
    const update = await reply.json();
    version = update.version;
    while (columns.children.length < update.runs.length) columns.append(element('div', 'run'));
    const scrolled = scrollY;
    update.runs.forEach((run, index) => showRun(columns.children[index], run, states[index]));
    scrollTo(0, scrolled);
  }
  message.textContent = 'The server has stopped.';
}

{
  const main = document.querySelector('main');
  const content = JSON.parse(document.getElementById('content').textContent);
  if (content.parameters) follow(main, content.parameters);
  else if (content.runs) showSweep(main, content);
  else showRun(main, content, {});
}

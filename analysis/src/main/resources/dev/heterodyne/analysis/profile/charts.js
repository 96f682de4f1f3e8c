'use strict';

const MOST_CELLS = 64;
const MOST_LINKS = 32;

function showRoofline(parent, run) {
  const points = run.kernels.map(kernel => {
    const {floatOperations, memoryBytes, globalBytes} = kernel.counters;
    return {kernel, name: kernel.name, value: [floatOperations / (memoryBytes ?? globalBytes), floatOperations / kernel.modelledSeconds / 1e9]};
  }).filter(({value}) => value.every(Number.isFinite));
  if (points.length === 0) return;
  const least = 10 ** Math.floor(Math.log10(Math.min(0.1, ...points.map(({value}) => value[0]))));
  const most = 10 ** Math.ceil(Math.log10(Math.max(100, ...points.map(({value}) => value[0]))));
  const roofs = new Map();
  for (const {kernel: {device, megahertz, figures}} of points) {
    if (figures.peakFlopsPerCycle) {
      const [flops, traffic] = [figures.peakFlopsPerCycle, figures.peakBytesPerCycle].map(peak => peak * megahertz / 1000);
      const data = [least, flops / traffic, most].map(intensity => [intensity, Math.min(flops, intensity * traffic)]);
      const name = `${device}: ${Math.round(flops)} GFLOP/s, ${Math.round(traffic)} GB/s`;
      roofs.set(device, {type: 'line', name, data, symbol: 'none', color: '#5b6776'});
    }
  }
  chart(section(parent, 'Roofline'), {
    grid: GRID,
    legend: {},
    tooltip: {formatter: ({name, value}) => `${name}\n${value[0].toPrecision(3)} FLOP a byte, ${value[1].toPrecision(3)} GFLOP/s`},
    xAxis: axis('Operations for each byte of main memory', {type: 'log', min: least, max: most}),
    yAxis: sideAxis('GFLOP/s', {type: 'log'}),
    series: [...roofs.values(), {type: 'scatter', data: points, symbolSize: 11, color: PALETTE[1], labelLayout: {hideOverlap: true}, label: {show: true, position: 'bottom', formatter: ({name}) => name}}],
  });
}

function showBalance(parent, kernel) {
  if (kernel.units.length < 2) return;
  chart(section(parent, 'Load balance'), {
    grid: GRID,
    legend: {},
    tooltip: {trigger: 'axis', valueFormatter: seconds => duration(seconds)},
    xAxis: axis(kernel.unit, {type: 'category', data: kernel.units.map((_, unit) => unit)}),
    yAxis: {axisLabel: {formatter: seconds => duration(seconds)}},
    series: [...ACTIVITY_COLOURS].map(([name, color]) => ({
      type: 'bar', stack: 'time', name, color, barCategoryGap: kernel.units.length > MOST_CELLS ? 0 : '20%',
      data: kernel.units.map(unit => unit[`${name}Seconds`]),
    })),
  });
}

/** With many units, a cell is the sum over neighbouring ones. */
function showMatrix(parent, kernel) {
  if (kernel.sent.length === 0) return;
  const units = kernel.sent.reduce((most, [from, to]) => Math.max(most, from + 1, to + 1), kernel.units.length);
  const width = Math.ceil(units / MOST_CELLS);
  const names = Array.from({length: Math.ceil(units / width)}, (_, cell) => (width > 1 ? `${cell * width}-${(cell + 1) * width - 1}` : `${cell}`));
  const cells = new Map();
  for (const [from, to, count] of kernel.sent) {
    const key = Math.floor(from / width) * MOST_CELLS + Math.floor(to / width);
    cells.set(key, (cells.get(key) ?? 0) + count);
  }
  chart(section(parent, 'Communication matrix'), {
    grid: {...GRID, top: 8, right: 90},
    tooltip: {formatter: ({value: [to, from, count]}) => `${names[from]} to ${names[to]}: ${bytes(count)}`},
    xAxis: axis('Receiver', {type: 'category', data: names}),
    yAxis: sideAxis('Sender', {type: 'category', data: names, inverse: true}),
    visualMap: {min: 0, max: Math.max(1, ...cells.values()), right: 0, top: 'middle', calculable: true, formatter: bytes, inRange: {color: ['#c9dcf0', '#12406f']}},
    series: [{type: 'heatmap', data: [...cells].map(([key, count]) => [key % MOST_CELLS, Math.floor(key / MOST_CELLS), count])}],
  });
}

function showLinks(parent, kernel) {
  if (kernel.links.length === 0) return;
  const busiest = [...kernel.links].sort((one, other) => other[2] - one[2]).slice(0, MOST_LINKS);
  const mean = kernel.links.reduce((sum, link) => sum + link[2], 0) / kernel.links.length;
  const end = unit => (unit < 0 ? 'net' : unit);
  chart(section(parent, 'Link load'), {
    grid: {...GRID, bottom: 78},
    tooltip: {trigger: 'axis', valueFormatter: bytes},
    xAxis: axis(`The busiest ${busiest.length} of ${grouped(kernel.links.length)} links in use, whose mean is ${bytes(mean)}`,
      {type: 'category', nameGap: 62, axisLabel: {rotate: 60}, data: busiest.map(([from, to]) => `${end(from)}→${end(to)}`)}),
    yAxis: {axisLabel: {formatter: bytes}},
    series: [{type: 'bar', data: busiest.map(link => link[2])}],
  });
}

function showSweep(parent, sweep) {
  parent.append(element('h1', '', sweep.title), element('p', 'sentence', sweep.summary));
  const tiles = element('div', 'columns');
  parent.append(tiles);
  const plot = (heading, key, format) => chart(section(tiles, heading), {
    grid: GRID,
    tooltip: {trigger: 'axis', valueFormatter: format},
    xAxis: axis(sweep.parameter, {type: 'category', data: sweep.runs.map(run => run.value)}),
    yAxis: {axisLabel: {formatter: format}},
    series: [{type: sweep.runs.some(run => run.efficiency) ? 'line' : 'bar', barMaxWidth: 80, symbolSize: 7, data: sweep.runs.map(run => run[key])}],
  });
  const times = ratio => (ratio === undefined ? '' : `${Number(ratio.toPrecision(3))}×`);
  const share = part => (part === undefined ? '' : percent(part));
  plot('Modelled time', 'modelledSeconds', seconds => duration(seconds));
  plot('Speed-up over the first', 'speedUp', times);
  if (sweep.runs.some(run => run.efficiency)) plot('Efficiency', 'efficiency', share);
  const link = run => Object.assign(element('a', '', run.value), {href: run.report});
  section(parent, 'Runs').append(table([
    [sweep.parameter, link],
    ['Modelled time', run => duration(run.modelledSeconds)],
    ['Speed-up', run => times(run.speedUp)],
    ['Efficiency', run => share(run.efficiency)],
    ['Summary', run => (run.exitStatus === 0 ? '' : `It ended with status ${run.exitStatus}. `) + run.summary, 'words'],
  ], sweep.runs));
}

'use strict';
// Only what is in view is drawn, and slices narrower than a pixel are drawn once, so the cost does not grow with the run.

const ROWS_IN_VIEW = 32;
const ROW_PIXELS = 22;
const MOST_ARROWS = 1500;
const PICOSECOND = 1e-12;

function colourOf(run, name) {
  return ACTIVITY_COLOURS.get(run.names[name]) ?? PALETTE[name % PALETTE.length];
}

function drawTrack(run, row, area, api) {
  const [origin, middle] = api.coord([0, row]);
  if (middle < area.y || middle > area.y + area.height) return null;
  const scale = (api.coord([run.modelledSeconds, row])[0] - origin) / run.modelledSeconds * PICOSECOND;
  const height = api.size([0, 1])[1] * 0.78;
  const paths = new Map();
  const labels = [];
  // For each pixel, how much of it each colour's narrow slices cover.
  const narrow = new Map();
  const add = (colour, left, width) =>
    paths.set(colour, `${paths.get(colour) ?? ''}M${left} ${middle - height / 2}h${width}v${height}h${-width}z`);
  for (const [start, length, name] of run.tracks[row].slices) {
    const left = Math.max(area.x, origin + start * scale);
    const width = Math.min(area.x + area.width, origin + (start + length) * scale) - left;
    if (width < 0) continue;
    const colour = colourOf(run, name);
    if (width < 1) {
      const pixel = Math.floor(left);
      const cover = narrow.get(pixel) ?? narrow.set(pixel, new Map()).get(pixel);
      cover.set(colour, (cover.get(colour) ?? 0) + width);
      continue;
    }
    add(colour, left, width > 4 ? width - 0.7 : width);
    if (width > 50 && height > 12 && !ACTIVITY_COLOURS.has(run.names[name])) {
      const style = {text: run.names[name], x: left + 4, y: middle, verticalAlign: 'middle', fill: '#fff', width: width - 8, overflow: 'truncate'};
      labels.push({type: 'text', silent: true, style});
    }
  }
  narrow.forEach((cover, pixel) => add([...cover].reduce((most, each) => (each[1] > most[1] ? each : most))[0], pixel, 1));
  const shapes = [...paths].map(([fill, pathData]) => ({type: 'path', silent: true, shape: {pathData}, style: {fill}}));
  return {type: 'group', $mergeChildren: false, children: [...shapes, ...labels]};
}

function drawMessages(run, area, api) {
  const [origin, top] = api.coord([0, 0]);
  const scale = (api.coord([run.modelledSeconds, 0])[0] - origin) / run.modelledSeconds * PICOSECOND;
  const step = api.size([0, 1])[1];
  const isInView = row => top + row * step >= area.y && top + row * step <= area.y + area.height;
  const inView = run.messages.filter(([from, to, sent, arrived]) =>
    origin + arrived * scale >= area.x && origin + sent * scale <= area.x + area.width && (isInView(from) || isInView(to)));
  const every = Math.ceil(inView.length / MOST_ARROWS);
  const pathData = inView.filter((_, index) => index % every === 0)
    .map(([from, to, sent, arrived]) => `M${origin + sent * scale} ${top + from * step}L${origin + arrived * scale} ${top + to * step}`).join('');
  const opacity = inView.length > 200 ? 0.2 : 0.6;
  return pathData ? {type: 'path', silent: true, shape: {pathData}, style: {stroke: '#1c2430', fill: null, lineWidth: 0.7, opacity}} : null;
}

/** The state keeps the zoom from one showing to the next. */
function showTimeline(parent, run, state) {
  const place = section(parent, 'Timeline');
  const rows = Math.min(run.tracks.length, ROWS_IN_VIEW);
  const scrolls = run.tracks.length > ROWS_IN_VIEW;
  const [across = {}, down = {startValue: 0, endValue: rows - 1}] = state.zoom ?? [];
  const custom = (data, draw) => ({type: 'custom', clip: true, encode: {x: -1, y: -1}, data, renderItem: draw});
  const made = chart(place, {
    grid: {left: 78, right: 36, top: 6, bottom: 58},
    xAxis: {min: 0, max: run.modelledSeconds, axisLabel: {formatter: seconds => duration(seconds, 6), hideOverlap: true, showMinLabel: false, showMaxLabel: false}},
    yAxis: {type: 'category', inverse: true, data: run.tracks.map(track => track.title), axisTick: {show: false}},
    dataZoom: [
      {type: 'slider', xAxisIndex: 0, filterMode: 'none', height: 16, bottom: 10, showDetail: false, showDataShadow: false, brushSelect: false, ...across},
      {type: 'slider', yAxisIndex: 0, filterMode: 'none', width: 14, right: 8, show: scrolls, showDetail: false, showDataShadow: false, brushSelect: false, ...(scrolls ? down : {})},
      {type: 'inside', xAxisIndex: 0, filterMode: 'none'},
    ],
    series: [
      custom(run.tracks.map((_, row) => [row]), (item, api) => drawTrack(run, item.dataIndex, item.coordSys, api)),
      custom([[0]], (item, api) => drawMessages(run, item.coordSys, api)),
    ],
  }, 64 + rows * (scrolls ? 16 : ROW_PIXELS));
  made.on('datazoom', () => {
    state.zoom = made.getOption().dataZoom.map(({start, end}) => ({start, end}));
  });

  const key = run.names.some(name => ACTIVITY_COLOURS.has(name)) ? ' Green is computing, orange communicating, grey waiting.' : '';
  const cut = run.leftOut > 0 ? ` The last ${grouped(run.leftOut)} slices and messages are left out.` : '';
  const hint = `Turn the wheel to zoom, and drag to move.${key}${run.messages.length > 0 ? ' Lines are messages.' : ''}${cut}`;
  const caption = element('p', 'note', hint);
  place.append(caption);
  made.getZr().on('mousemove', ({offsetX, offsetY}) => {
    const [seconds, row] = made.convertFromPixel('grid', [offsetX, offsetY]);
    const time = seconds / PICOSECOND;
    const slice = run.tracks[row]?.slices.find(([start, length]) => start <= time && time <= start + length);
    caption.textContent = slice
      ? `${run.tracks[row].title}: ${run.names[slice[2]]}, for ${duration(slice[1] * PICOSECOND)} from ${duration(slice[0] * PICOSECOND, 6)}`
      : hint;
  });
}

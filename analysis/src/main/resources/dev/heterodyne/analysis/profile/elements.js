'use strict';
// Whatever comes from a run goes into the page as a text node or onto a canvas, and never as markup.

// It has no green or orange, which stand for activities.
const PALETTE = ['#3d78b8', '#9467bd', '#2f96a6', '#c2568f', '#4c5a8a', '#8c6d4f', '#b8484a'];
const ACTIVITY_COLOURS = new Map([['computing', '#4a9d6b'], ['communicating', '#e08a3c'], ['waiting', '#cfd5dc']]);

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** Each column is a heading, a function from a row to its cell's content, and perhaps a class. */
function table(columns, rows) {
  const head = element('tr', '', ...columns.map(([heading, , kind]) => element('th', kind && 'words', heading)));
  const body = element('tbody', '');
  for (const row of rows) {
    body.append(element('tr', '', ...columns.map(([, cell, kind]) => element('td', kind, cell(row)))));
  }
  return element('table', '', element('thead', '', head), body);
}

function choose(rows, isChosen) {
  [...rows].forEach((row, index) => row.classList.toggle('chosen', isChosen(index)));
}

const resizing = new ResizeObserver(changes => changes.forEach(({target}) => echarts.getInstanceByDom(target)?.resize()));

/** Adds a chart to a part of the page that is already shown, since it needs its size. */
function chart(parent, option, height) {
  const place = element('div', 'chart');
  if (height) place.style.height = `${height}px`;
  parent.append(place);
  const made = echarts.init(place);
  made.setOption({animation: false, color: PALETTE, ...option, tooltip: {renderMode: 'richText', ...option.tooltip}});
  resizing.observe(place);
  return made;
}

function section(parent, heading) {
  const made = element('section', '', element('h2', '', heading));
  parent.append(made);
  return made;
}

function empty(parent) {
  for (const place of parent.querySelectorAll('.chart')) {
    resizing.unobserve(place);
    echarts.dispose(place);
  }
  parent.replaceChildren();
}

function axis(name, more) {
  return {name, nameLocation: 'middle', nameGap: 30, ...more};
}

function sideAxis(name, more) {
  return axis(name, {nameGap: 58, ...more});
}

const GRID = {left: 78, right: 24, top: 32, bottom: 48};

function grouped(number) {
  return number === undefined ? '' : number.toLocaleString('en-US');
}

function scaled(amount, units, step, digits = 3) {
  let unit = 0;
  for (; unit < units.length - 1 && Math.abs(amount) >= step; unit++) amount /= step;
  return `${Number(amount.toPrecision(digits))} ${units[unit]}`;
}

function brief(count) {
  return count === undefined ? '' : scaled(count, ['', 'k', 'M', 'G', 'T'], 1000);
}

function duration(seconds, digits) {
  return seconds === 0 ? '0' : scaled(seconds * 1e9, ['ns', 'µs', 'ms', 's'], 1000, digits);
}

function bytes(count) {
  return scaled(count, ['B', 'kB', 'MB', 'GB', 'TB'], 1000);
}

function percent(share) {
  return `${(100 * share).toFixed(share > 0 && share < 0.0995 ? 1 : 0)}%`;
}

/** Turns "bankConflicts" into "bank conflicts". */
function spelled(key) {
  return key.replace(/[A-Z]/g, letter => ` ${letter.toLowerCase()}`).replace(/^(l\d|tlb)\b/, word => word.toUpperCase());
}

// The lead picture: the record with its parts drawn on it, and beneath it the states and any inputs.

import { chartSymbol } from "../answer/equation.js";
import { band, banded, level, line, points, rug, upright } from "../chart/marks.js";
import { nthColour } from "../chart/palette.js";
import { counted, extent } from "../numbers.js";
import { levelText, stateAxis } from "./common.js";
import { broken, eachPresent, momentAxis, momentOnAxis, timeAxis, valueAxis } from "./record.js";

const MOST_COLUMNS = 4;
const MOST_CYCLES = 50; // more would run together and hide the record, so only their range is drawn
const POINTS = 2400;
const mean = (values) => values.filter(Number.isFinite).reduce((sum, each, _, all) => sum + each / all.length, 0);

export function anatomyFigure(answer, view, tracks) {
  if (answer.volatility?.assets && tracks.length) return returnsFigure(answer, view, tracks);
  const clock = clockOf(answer, view);
  // Without a clock the smoothed path has a time axis of its own, which the record cannot share.
  const path = clock || !tracks.length ? pathOf(answer, clock) : null;
  const shown = answer.model.observe ?? Object.keys(answer.model.states);
  const columns = tracks.length ? view.input.summary.slice(0, MOST_COLUMNS) : [];
  const panels = [
    ...columns.flatMap((_, k) => columnPanels(answer, view, tracks, k, clock, path?.marks(shown[k]))),
    ...(path?.panels(shown.slice(0, columns.length)) ?? []),
    ...(tracks[0]?.inputs ?? []).slice(0, MOST_COLUMNS).map((_, k) => inputPanel(view, tracks, k)),
  ];
  if (!panels.length) return null;
  const domain = extent(tracks.length ? tracks.flatMap(({ time }) => time) : path.time);
  return {
    title: `The record${answer.parts?.length ? " and its parts" : path ? " and its states" : ""}`,
    wide: true,
    x: tracks.length || clock ? momentAxis(answer, view, answer.model.origin, domain) : path.axis,
    panels: panels.map((panel, k) => ({ height: panels.length > 3 ? 110 : k ? 135 : 180, ...panel })),
    caption:
      path && `The smoothed path is the best estimate of a state given the model, with its ${levelText(answer)} band.`,
  };
}

/** Prices of unlike size can share an axis only as changes. */
function returnsFigure({ volatility: { assets } }, view, tracks) {
  const series = tracks.flatMap((track) => track.values.map((values) => broken(view, track, [track.time, values])));
  const isLog = /^(log|ln)/i.test(view.input.summary[0].name);
  const marks = series.map(([time, prices], k) => {
    const first = prices.find(Number.isFinite);
    const changes = eachPresent(prices, (price) => 100 * ((isLog ? Math.exp(price - first) : price / first) - 1));
    return line(time, changes, { colour: nthColour(k), width: 0.9 });
  });
  const x = timeAxis(view, extent(tracks.flatMap(({ time }) => time)));
  const y = { label: "Change since the first price", unit: "%" };
  return { title: "The record", wide: true, height: 220, x, y, marks, caption: `${counted(assets.length, "asset")}.` };
}

/** The smoothed path of one of several tracks. */
export function trackPathFigure(answer, view, tracks) {
  const path = tracks.length > 0 && !clockOf(answer, view) && pathOf(answer, null);
  const panels = path && path.panels([]).map((panel) => ({ height: 140, ...panel }));
  return path && { title: "One track beneath the noise", wide: true, x: path.axis, panels };
}

/** Between the axis and the time since the model's origin. Null with several tracks. */
function clockOf({ model: { origin }, recent }, view) {
  if (!recent || origin == null) return null;
  const zero = momentOnAxis(view, origin);
  const pace = recent.pace * ((typeof origin !== "string" && view?.drawing?.calendar?.seconds) || 1);
  return { place: (elapsed) => zero + pace * elapsed, elapsed: (at) => (at - zero) / pace };
}

function columnPanels(answer, view, tracks, k, clock, smoothed) {
  const isLog = answer.model.reading?.transform[k];
  const own = valueAxis(view, k);
  const y = isLog ? { label: `log ${own.label}` } : own;
  const values = tracks.map((track) => eachPresent(track.values[k], isLog ? Math.log : Number));
  const isProjected = view.drawing.geographic?.includes(k); // its parts and its path are in metres
  const { trend, cycles = [] } = (clock && !isProjected && answer.model.parts?.[k]) || {};
  const lines = (lists, colour, label) =>
    tracks.map((track, n) =>
      line(...broken(view, track, [track.time, lists[n]]), {
        colour: tracks.length > 1 ? nthColour(n) : colour,
        width: track.time.length > 1500 ? 0.6 : 1,
        label: tracks.length === 1 && label,
      }),
    );
  const leaps = leapMarks(answer, view, tracks, values, own.label);
  // With several tracks the parts are not drawn, and what refers to the record without them would not lie on it.
  const isApart = !clock && partsOf(answer, own.label).some(({ kind }) => ["trend", "cycle", "shift"].includes(kind));
  const threshold =
    !isApart && answer.events && level(answer.events.threshold, { colour: "gold", dash: "5 4", label: "Threshold of events" });
  const path = isProjected || isApart ? null : smoothed;
  if (!trend && !cycles.length) {
    const isMarked = path || threshold || leaps.length;
    return [{ y, marks: [leaps, threshold, lines(values, path ? "data" : "fit", isMarked && "Record"), path] }];
  }
  const slow = (at) => (trend ? trendAt(trend, clock.elapsed(at)) : 0);
  const periodic = (at, some) => some.reduce((sum, cycle) => sum + cycleAt(cycle, clock.elapsed(at)), 0);
  const state = tracks[0].time.map((at, n) =>
    values[0][n] == null ? null : values[0][n] - slow(at) - periodic(at, cycles),
  );
  const centre = trend?.centre ?? (isLog ? mean(state) : view.input.summary[k].mean);
  const [first, last] = extent(tracks[0].time);
  const drawn = cycles.filter(
    ({ period }) => Math.abs(clock.elapsed(last) - clock.elapsed(first)) < MOST_CYCLES * period,
  );
  const grid = Array.from({ length: POINTS + 1 }, (_, n) => first + ((last - first) * n) / POINTS);
  const curve = (some, options) =>
    line(
      grid,
      grid.map((at) => centre + slow(at) + periodic(at, some)),
      options,
    );
  const kinds = new Set(partsOf(answer, own.label).map(({ kind }) => kind));
  const slowLabel = kinds.has("trend") ? "Trend" : "Level";
  const swings = cycles
    .filter((cycle) => !drawn.includes(cycle))
    .map(({ growth = 0, ...cycle }) => ({
      growth,
      ends: extent(Array.from({ length: 64 }, (_, n) => cycleAt(cycle, (n * cycle.period) / 64))),
    }));
  const swing = (at, end) =>
    swings.reduce((sum, { growth, ends }) => sum + ends[end] * growthAt(growth, clock.elapsed(at)), 0);
  const edge = (end) => grid.map((at) => centre + slow(at) + periodic(at, drawn) + swing(at, end));
  const record = [
    lines(values, "data", "Record"),
    leaps,
    swings.length && band(grid, edge(0), edge(1), { colour: "plain", opacity: 0.25, label: "Range of the cycle" }),
    drawn.length && curve(drawn, { colour: "plain", width: 1.8, label: trend ? `${slowLabel} and cycle` : "Cycle" }),
    trend && curve([], { colour: drawn.length ? "ink" : "plain", label: slowLabel }),
  ];
  const spiked = new Set(leaps.flatMap((mark) => mark.spikes ?? []));
  const rest = [state.map((value, n) => (spiked.has(tracks[0].time[n]) ? null : value))];
  return [
    { y, marks: record },
    { y, marks: [threshold, lines(rest, path ? "data" : "fit", "The state: the record without its parts"), path] },
  ];
}

const partsOf = ({ parts = [] }, column) =>
  parts.filter(({ state }) => [null, column, `log ${column}`].includes(state));

function trendAt({ times, values }, time) {
  const next = times.findIndex((knot) => knot > time);
  if (next <= 0) return values.at(next);
  return (
    values[next - 1] + ((values[next] - values[next - 1]) * (time - times[next - 1])) / (times[next] - times[next - 1])
  );
}

const growthAt = (growth, time) => Math.max(1 + growth * time, 0);

function cycleAt({ period, cosines, sines, growth = 0 }, time) {
  const angle = (2 * Math.PI * time) / period;
  const steady = cosines.reduce(
    (sum, cosine, k) => sum + cosine * Math.cos((k + 1) * angle) + sines[k] * Math.sin((k + 1) * angle),
    0,
  );
  return steady * growthAt(growth, time);
}

/** Spikes are ringed where the drawn record has their very sample, and otherwise ticked like jumps. */
function leapMarks(answer, view, tracks, values, column) {
  const tolerance = extent(tracks[0].time.map((at, k, all) => Math.abs(at - all[k - 1])))[0] / 2;
  return partsOf(answer, column).flatMap(({ kind, times, parameters }) => {
    const places = (times ?? []).map((moment) => momentOnAxis(view, moment));
    if (!places.length) return [];
    if (kind === "shift") return places.map((at, k) => upright(at, { colour: "purple", label: !k && "Shift" }));
    const label = counted(Math.round(parameters.count?.value ?? places.length), kind.slice(0, -1));
    if (kind !== "spikes" || tracks.length > 1)
      return rug(places, { colour: kind === "spikes" ? "purple" : "answer", label });
    const rows = places.map((at) => tracks[0].time.findIndex((time) => Math.abs(time - at) < tolerance));
    const heights = rows.map((row) => values[0][row] ?? null);
    return [
      points(places, heights, {
        colour: "purple",
        hollow: true,
        radius: 3.5,
        label,
        spikes: rows.map((row) => tracks[0].time[row]),
      }),
      rug(
        places.filter((_, k) => heights[k] == null),
        { colour: "purple" },
      ),
    ];
  });
}

function inputPanel(view, tracks, k) {
  const [name] = tracks[0].inputs[k];
  const { column, unit } = view.input.inputs.find((each) => each.name === name);
  const style = (n) => ({ colour: "gold", width: 1.4, label: !n && `Input ${column}` });
  return {
    height: 90,
    y: { label: name, unit },
    marks: tracks.map(({ time, inputs }, n) => line(time, inputs[k][1], style(n))),
  };
}

/** The first track's smoothed states, as `marks` for one of them or as `panels` for all but some. */
function pathOf(answer, clock) {
  if (!answer.smoothed) return null;
  const { track, elapsed, observed, path } = answer.smoothed;
  const first = (list) => list.filter((_, k) => track[k] === track[0]);
  const time = first(elapsed).map(clock?.place ?? Number);
  const shown = answer.model.observe ?? Object.keys(answer.model.states);
  /** An angle is fitted unrolled. Here it is brought back into the data's turn, and cut where it goes round. */
  const wrapped = (symbol, lists) => {
    const { period, min, max } = answer.input.summary[shown.indexOf(symbol)] ?? {};
    if (!period || answer.model.reading?.geographic) return [time, ...lists];
    const turns = lists[0].map((value) => Math.round((value - (min + max) / 2) / period));
    const cut = (list) => list.flatMap((value, k) => (k && turns[k] !== turns[k - 1] ? [null, value] : [value]));
    return [
      time,
      ...lists.map((list) => list.map((value, k) => (value == null ? null : value - period * turns[k]))),
    ].map(cut);
  };
  const marks = (symbol) => {
    if (!path[symbol]) return null;
    const [x, value, lower, upper] = wrapped(
      symbol,
      ["value", "lower", "upper"].map((key) => first(path[symbol][key])),
    );
    const style = shown.includes(symbol)
      ? { label: "Smoothed" }
      : { colour: "answer", label: `Hidden state ${chartSymbol(symbol)}` };
    return banded(x, { value, lower, upper }, { width: 1.1, ...style });
  };
  const panel = (symbol) => ({
    y: stateAxis(answer, symbol),
    marks: [
      observed[symbol] &&
        line(...wrapped(symbol, [first(observed[symbol])]), { colour: "data", width: 0.6, label: "Record" }),
      marks(symbol),
    ],
  });
  const isDrawn = (symbol, done) => done.includes(symbol) && !answer.model.reading?.geographic;
  const panels = (done) =>
    Object.keys(path)
      .filter((symbol) => !isDrawn(symbol, done))
      .slice(0, MOST_COLUMNS)
      .map(panel);
  return {
    time,
    marks,
    panels,
    axis: { label: "Time since the first sample", unit: answer.input.time_unit, tight: true },
  };
}

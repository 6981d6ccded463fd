// The data itself, from a view of the file: against time, and as paths in the plane.

import { line, points } from "../chart/marks.js";
import { nthColour } from "../chart/palette.js";
import { counted, extent, median } from "../numbers.js";

const GAP = 30; // steps of this many times the usual one are not drawn across

/** A time as the axis has it: a date is seconds since 1970. */
export const onAxis = ({ calendar }, time) => (calendar ? calendar.epoch + time * calendar.seconds : time);

/** Time always runs to the right, so ages fall. */
export function timeAxis({ input, drawing }, domain = drawing.span.map((end) => onAxis(drawing, end))) {
  const reverse = input.direction === "backward" && input.time != null;
  const label = input.time ?? "Time";
  if (drawing.calendar) return { label, dates: true, zone: drawing.calendar.has_zone && "UTC", reverse, domain };
  return { label: reverse ? `${label}, oldest first` : label, unit: drawing.time_unit, reverse, domain };
}

/** A moment of an answer on the axis: a date in UTC, or the time column's own value. */
export const momentOnAxis = (view, moment) =>
  typeof moment === "string" ? Date.parse(`${moment}Z`) / 1000 : onAxis(view?.drawing ?? {}, moment);

/** The axis for moments like `moment`, also where there is no view of the record. */
export function momentAxis({ input }, view, moment, domain) {
  if (view?.drawing) return { ...timeAxis(view), domain };
  const reverse = input.direction === "backward" && input.time != null;
  return { label: input.time ?? "Time", dates: typeof moment === "string", reverse, domain };
}

/** The limits of a request's window on the axis, as the service reads them. An end that makes no sense is open. */
export function windowOnAxis({ drawing }, window) {
  const ends = (window ?? [null, null]).flatMap((end, k) => {
    if (typeof end === "number") return onAxis(drawing, end);
    const zoned = /:.*[Z+-]/.test(end) || !/:/.test(end) ? end : `${end}Z`;
    const seconds = drawing.calendar && /^\d{4}-\d\d-\d\d/.test(end) ? Date.parse(zoned.replace(" ", "T")) / 1000 : NaN;
    if (Number.isNaN(seconds)) return k ? Infinity : -Infinity;
    return [seconds, /:/.test(end) ? seconds : seconds + 86399.999];
  });
  return [Math.min(...ends), Math.max(...ends)];
}

export const eachPresent = (list, change) => list.map((value) => (value == null ? null : change(value)));

/** The tracks within a window, with times on the axis and longitudes in one piece. */
export function tracksIn(view, window) {
  const { drawing } = view;
  const [from, to] = windowOnAxis(view, window);
  const east = drawing.geographic?.[0];
  const width = (turn) =>
    extent(drawing.tracks.flatMap(({ values }) => eachPresent(values[east], turn))).reduce((low, high) => high - low);
  const turns = [(angle) => angle - 360 * Math.round(angle / 360), (angle) => angle - 360 * Math.floor(angle / 360)];
  const turn = east != null && turns[width(turns[1]) < width(turns[0]) - 1e-6 ? 1 : 0];
  return drawing.tracks
    .map((track) => {
      const time = track.time.map((each) => onAxis(drawing, each));
      const kept = (list) => list.filter((_, k) => time[k] >= from && time[k] <= to);
      return {
        time: kept(time),
        values: track.values.map((list, state) => kept(state === east ? eachPresent(list, turn) : list)),
        inputs: Object.entries(track.inputs ?? {}).map(([name, list]) => [name, kept(list)]),
      };
    })
    .filter(({ time }) => time.length > 1);
}

/** The tracks that an answer is of. Only the page's own view, which lists the columns, reaches beyond the window. */
export const fittedTracks = (answer, view) =>
  view?.drawing ? tracksIn(view, view.columns?.length ? answer?.provenance?.request.window : null) : [];

export function valueAxis({ input, drawing }, state) {
  const { name, unit } = input.summary[state];
  const degrees = ["EW", "NS"][drawing.geographic?.indexOf(state)];
  return { label: name, unit: degrees ? null : unit, degrees };
}

/** The lists with nulls put in wherever a line should not be drawn: over gaps in time, and round a period. */
export function broken(view, { time, values }, lists) {
  const steps = time.map((at, k) => Math.abs(at - time[k - 1]));
  const longest = GAP * median(steps);
  const periods = view.input.summary.map(({ period }, state) =>
    state === view.drawing.geographic?.[0] ? 360 : period,
  );
  const wraps = (k) =>
    values.some((list, state) => periods[state] && Math.abs(list[k] - list[k - 1]) > periods[state] / 2);
  // A state that is sampled in turns with another would otherwise have no two points to join.
  const shown = (k) => lists.every((list) => list[k] != null);
  return lists.map((list) =>
    list.flatMap((value, k) => [...(steps[k] > longest || wraps(k) ? [null] : []), ...(shown(k) ? [value] : [])]),
  );
}

export function seriesFigure(view, tracks, state, domain) {
  const width = tracks.length === 1 && tracks[0].time.length > 1500 ? 0.7 : 1.1;
  return {
    title: `${view.input.summary[state].name} against time`,
    wide: true,
    height: 170,
    left: 76,
    x: timeAxis(view, domain),
    y: valueAxis(view, state),
    marks: tracks.map((track, k) =>
      line(...broken(view, track, [track.time, track.values[state]]), { colour: nthColour(k), width }),
    ),
  };
}

/** `outline` is that of a home range, if there is one. */
export function pathsFigure(view, tracks, outline) {
  const { geographic } = view.drawing;
  const states = geographic ?? [0, 1];
  const [x, y] = states.map((state) => valueAxis(view, state));
  const size = (some) =>
    Math.max(
      ...states.map((state) => extent(some.flatMap(({ values }) => values[state])).reduce((low, high) => high - low)),
    );
  // Particles scattered over a wide field would each be a dot.
  const gathered = !geographic && median(tracks.map((track) => size([track]))) < size(tracks) / 40;
  const paths = tracks.map((track) =>
    states.map((state) => {
      const start = gathered ? track.values[state].find(Number.isFinite) : 0;
      return eachPresent(track.values[state], (value) => value - start);
    }),
  );
  const latitude = geographic && median(paths.flatMap(([, north]) => north));
  const shown =
    tracks.length < view.input.tracks
      ? `${tracks.length} of ${counted(view.input.tracks, "track")}`
      : counted(tracks.length, "track");
  return {
    title: "Tracks",
    height: 320,
    caption: `${shown}${gathered ? ", each moved to start at the origin" : ""}.`,
    x,
    y,
    aspect: geographic
      ? Math.max(Math.cos((latitude * Math.PI) / 180), 0.05)
      : x.unit === y.unit && (gathered || outline || view.input.tracks > 1)
        ? 1
        : null,
    marks: [
      paths.map((path, k) =>
        line(...broken(view, tracks[k], path), {
          colour: nthColour(k),
          width: tracks.length > 1 ? 1.1 : 0.5,
          opacity: 0.85,
        }),
      ),
      geographic &&
        points(...[0, 1].map((k) => paths.map((path) => path[k][0])), {
          colour: "ink",
          hollow: true,
          radius: 2.6,
          label: "First fix",
        }),
      outline &&
        !gathered &&
        line(...[0, 1].map((k) => [...outline, outline[0]].map((point) => point[k])), {
          colour: "plain",
          label: "Home range, 95% of the time",
        }),
    ],
  };
}

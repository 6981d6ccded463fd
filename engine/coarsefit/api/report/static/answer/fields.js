// The tables of events, moving windows, maps and assets.

import { folded, html, note, prose, table } from "../dom.js";
import { levelText } from "../figures/common.js";
import { SPELLS } from "../figures/palaeo.js";
import { converted, counted, duration, figures, readableTime, rounded, withUnit } from "../numbers.js";
import { named } from "./equation.js";
import { parameterColumns, trustMark } from "./side_by_side.js";

const MOST_CELLS = 200;
const SHAPES = {
  rise_time: "Rise time",
  fall_time: "Fall time",
  asymmetry: "Asymmetry",
  high_change: "Change during a high stay",
  low_change: "Change during a low stay",
};

const withRange = (value, range, factor = 1) =>
  value == null
    ? "–"
    : `${figures(value * factor)}${range ? ` (${range.map((end) => figures(end * factor)).join(" to ")})` : ""}`;

export function eventsTables(answer) {
  const { events, input, model } = answer;
  const { unit, factor } = readableTime(events.cycle.mean ?? events.low.mean ?? 1, input.time_unit);
  const stateUnit = model.units[model.observe?.[0] ?? "x"];
  const row = (label, each, count, scale) => [
    label,
    count,
    withRange(each.mean, each.interval, scale),
    withRange(each.model_mean, each.model_range, scale),
  ];
  const stays = Object.entries(SPELLS).map(([kind, label]) =>
    row(withUnit(label, unit), events[kind], `${events[kind].count}`, factor),
  );
  const shapes = Object.entries(events.shape ? SHAPES : {}).map(([kind, label]) => {
    const isTime = kind.endsWith("time");
    return row(
      withUnit(label, isTime ? unit : kind.endsWith("change") && stateUnit),
      events.shape[kind],
      null,
      isTime ? factor : 1,
    );
  });
  const value = (at) => `${figures(at, 4)}${stateUnit ? `\u00a0${stateUnit}` : ""}`;
  return [
    table(
      "Stays",
      ["Stay", "Count", `Mean in the record (${levelText(answer)})`, "In simulations"],
      [...stays, ...shapes],
    ),
    note(
      `The threshold is ${value(events.threshold)}. A jump counts once the state has gone between ${events.levels.map(value).join(" and ")}`,
      events.window > 0 && `, as a running mean over ${duration(events.window, input.time_unit)}`,
      ".",
      events.agreement != null &&
        events.agreement < 0.001 &&
        " The model's stays are not the record's, so quote the record's own.",
    ),
  ];
}

export function rollingTables({ rolling: { trends, resilience } }) {
  const rows = Object.entries(trends).map(([name, { slope, p_value: p }]) => [
    named(name),
    rounded(slope).value,
    slope.unit,
    figures(p, 2),
  ]);
  return [
    resilience.map(({ description }) => html("p", {}, prose(description))),
    rows.length > 0 && table("Trends", ["Parameter", "Trend ± error", "Unit", "p-value"], rows),
  ];
}

export function cellsTable({ map }) {
  const cells = map?.cells.filter(({ trust }) => trust !== "unsupported") ?? [];
  const estimates = ({ u, v, K_xx, K_xy, K_yy }) =>
    Object.fromEntries(Object.entries({ u, v, K_xx, K_xy, K_yy }).filter(([, each]) => each));
  const [headings, values] = parameterColumns(cells.map(estimates));
  const rows = cells
    .slice(0, MOST_CELLS)
    .map((cell) => [
      `${figures(cell.x, 5)}, ${figures(cell.y, 5)}`,
      `${cell.tracks}`,
      ...values(estimates(cell)),
      trustMark(cell.trust),
    ]);
  const summary = `The ${cells.length > MOST_CELLS ? "first " : ""}${counted(rows.length, "cell")} with estimates`;
  return (
    rows.length > 0 &&
    folded(summary, table("Cells", [withUnit("Centre", map.unit), "Tracks", ...headings, "Trust"], rows))
  );
}

export function assetTables(answer) {
  const { assets, by_asset: each, correlation, correlation_interval: intervals } = answer.volatility ?? {};
  if (!correlation) return null;
  const entry = (a, b) =>
    a === b ? "1" : `${correlation[a][b].toFixed(2)} (${intervals[a][b].map((end) => end.toFixed(2)).join(" to ")})`;
  return [
    table(
      "Assets",
      ["Asset", "Prices", "Integrated variance", "Annualised volatility (%)", "Jumps"],
      each.map(({ name, samples, integrated_variance: variance, annualised, jumps }) => [
        name,
        samples.toLocaleString("en"),
        rounded(variance).value,
        annualised ? rounded(converted(annualised, 100)).value : "–",
        `${jumps.count}`,
      ]),
    ),
    table(
      "Correlations",
      [`Correlation (${levelText(answer)})`, ...assets],
      assets.map((name, a) => [name, ...assets.map((_, b) => entry(a, b))]),
    ),
  ];
}

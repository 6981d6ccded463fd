// The card that asks for a forecast from the fit on show. Nothing is fitted again.

import { forecastElements } from "../answer/forecast.js";
import { fill, html, note, prose, section } from "../dom.js";
import { forecastFigures } from "../figures/forecast.js";
import { fittedTracks } from "../figures/record.js";
import { asNumber, input } from "../form/controls.js";
import { CONTINUING } from "../form/fields.js";
import { readableTime, withUnit } from "../numbers.js";
import { ask } from "./api.js";

const MOST_TRACKS = 50; // each gets a forecast, and only the first few are drawn
const HORIZONS = 60;
const STEPS_AHEAD = 30; // by default, unless the record is short

/** Keeps what it gets as `fit.forecast`. `signal` ends its work. */
export function forecastCard(fit, signal) {
  const { request, answer, view } = fit;
  if (answer.volatility) return null; // a total over the record, with no equation to continue
  if (answer.input.tracks > MOST_TRACKS) return null;
  const { dt, samples, tracks, time_unit: ownUnit } = answer.input;
  const usual = dt * Math.max(Math.min(STEPS_AHEAD, Math.floor(samples / tracks / 4)), 1);
  const { unit, factor } = readableTime(usual, ownUnit);
  const [ahead, threshold] = [
    input({ value: Number((usual * factor).toPrecision(2)) }),
    input({ placeholder: "none" }),
  ];
  const [problem, outcome] = [html("p", { class: "problem", role: "alert" }), html("div", { class: "stack" })];
  let latest;

  function show() {
    const drawn = fittedTracks(answer, view);
    fill(outcome, fit.forecast && forecastElements(fit.forecast, forecastFigures(fit.forecast, view, drawn)));
  }

  async function submit(event) {
    event.preventDefault();
    const furthest = asNumber(ahead.value) / factor;
    fill(problem, !(furthest > 0) && "Give the time ahead as a number above zero.");
    if (!(furthest > 0)) return ahead.focus();
    const entries = [
      ...request.entries.filter(([name]) => CONTINUING.includes(name)),
      ["model", JSON.stringify(answer.model)],
      ["horizons", JSON.stringify(horizonsTo(furthest, dt))],
      ["threshold", asNumber(threshold.value) ?? threshold.value.trim()],
    ];
    fill(outcome, note("Forecasting…"));
    const mine = (latest = ask("forecast", request.file, entries, signal, () => {}));
    const found = await mine.catch(({ detail }) => void (mine === latest && fill(problem, detail && prose(detail))));
    if (mine !== latest || signal.aborted) return;
    fit.forecast = found;
    show();
  }

  show();
  const form = html(
    "form",
    { class: "asking", onsubmit: submit },
    html("label", {}, withUnit("Time ahead", unit), ahead),
    html("label", {}, "Chance of reaching", threshold),
    html("button", {}, "Forecast"),
  );
  return section("What comes next?", form, outcome, problem);
}

/** In whole steps, at which there will be samples, unless it is only a step or two. */
function horizonsTo(furthest, dt) {
  const steps = Math.round(furthest / dt);
  if (steps < 3) return [furthest / 2, furthest];
  const count = Math.min(steps, HORIZONS);
  return Array.from({ length: count }, (_, k) => dt * Math.round(1 + ((steps - 1) * k) / (count - 1)));
}

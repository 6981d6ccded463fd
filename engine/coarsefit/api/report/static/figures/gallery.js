// Which figures an answer gets, and in what order.

import { anatomyFigure, trackPathFigure } from "./anatomy.js";
import { checkFigures } from "./checks.js";
import { comparisonFigures, groupFigures } from "./comparison.js";
import { curveFigures } from "./curves.js";
import { correlationFigure, daysFigure, signatureFigure } from "./finance.js";
import { forecastFigures } from "./forecast.js";
import { mapFigure } from "./map.js";
import { ellipseFigure, spreadingFigure } from "./ocean.js";
import { eventsFigure, shapeFigure } from "./palaeo.js";
import { displacementFigure, mixtureFigure } from "./particles.js";
import { fittedTracks, pathsFigure } from "./record.js";
import { replicaFigures } from "./replica.js";
import { rollingFigure } from "./rolling.js";
import { scanFigures } from "./scan.js";

const present = (specs) => specs.filter(Boolean);

/** Lists of charts, by their place in the answer. Any of the three may be null. */
export function gallery(answer, view, forecast) {
  if (answer?.groups) return { groups: groupFigures(answer.groups) };
  const tracks = fittedTracks(answer, view);
  const fans = forecastFigures(forecast, view, tracks);
  if (!answer) return { forecast: fans };
  const scans = scanFigures(answer);
  // On drifters the general scan is biased low, and theirs takes its place.
  const scan = spreadingFigure(answer) ?? scans.shift();
  const isPlanar = tracks.length > 0 && view.input.summary.length > 1 && !answer.volatility;
  const paths = mapFigure(answer, view, tracks) ?? (isPlanar && pathsFigure(view, tracks, answer.movement?.outline));
  const anatomy = anatomyFigure(answer, view, tracks);
  // Positions are best seen in the plane, and all else against time.
  const arePositions = paths && (answer.map || answer.movement || view.drawing.geographic || tracks.length > 1);
  const [first, second] = arePositions
    ? [{ ...paths, wide: true, height: null, shape: paths.shape ?? 0.75 }, tracks.length < 2 && anatomy]
    : [anatomy, paths];
  return {
    record: present([first]),
    replica: replicaFigures(answer),
    forecast: fans,
    rolling: present([rollingFigure(answer, view)]),
    events: present([eventsFigure(answer), shapeFigure(answer)]),
    scan: scan ? [{ ...scan, wide: true }] : [],
    scans: scans.map((spec) => ({ ...spec, caption: null })),
    field: present([
      second,
      trackPathFigure(answer, view, tracks),
      ...[ellipseFigure, correlationFigure, signatureFigure, daysFigure, displacementFigure, mixtureFigure].map(
        (make) => make(answer),
      ),
    ]),
    curves: present(curveFigures(answer)),
    comparison: comparisonFigures(answer),
    checks: present(checkFigures(answer)),
  };
}

// A student's own debrief beside the class's, with its charts.

const PLOT = { width: 360, height: 250, left: 46, right: 350, top: 10, bottom: 208 };

/**
 * Round numbers, at most six of them.
 * @param {number} low
 * @param {number} high
 */
function ticks(low, high) {
  const power = 10 ** Math.floor(Math.log10((high - low) / 5));
  const step = power * ([1, 2, 5].find((each) => (high - low) / (each * power) <= 5) ?? 10);
  const found = [];
  for (let at = Math.ceil(low / step - 1e-9); at * step <= high + 1e-9; at += 1) {
    found.push(Number((at * step).toPrecision(6)));
  }
  return found;
}

/** @param {ChartSeries} series */
function strokeOf({ colour, dash }) {
  const { dashes } = /** @type {RoomData} */ (GIVEN);
  return {
    class: `curve ${colour < 0 ? ["ink", "grey"][-colour - 1] : `hue${colour % 8}`}`,
    "stroke-dasharray": dashes[dash % dashes.length].map((length) => 2 * length).join(" "),
  };
}

/** @param {ChartData} chart */
function chartOf(chart) {
  const { width, height, left, right, top, bottom } = PLOT;
  const last = Math.max(1, ...chart.series.flatMap((each) => each.x));
  // The labels of the reference lines stand to the right of the curves.
  const margin = Math.max(10, ...chart.references.map(({ label }) => 10 + 7 * label.length));
  const end = (last * (right - left)) / (right - left - margin);
  const most = Math.max(1, ...chart.series.flatMap((each) => each.y.map(Number)));
  const [low, high] = chart.y_range ?? [0, 1.1 * most];
  const across = (/** @type {number} */ x) => left + ((right - left) * x) / end;
  const up = (/** @type {number} */ y) =>
    bottom - ((bottom - top) * (Math.min(Math.max(y, low), high) - low)) / (high - low);
  const text = (/** @type {object} */ place, /** @type {unknown} */ words, anchor = "middle") =>
    shape("text", { ...place, "text-anchor": anchor }, String(words));
  const curves = chart.series.map((series) => {
    const known = series.x.flatMap((x, place) => {
      const y = series.y[place];
      return y === null ? [] : [{ x: across(x), y, error: series.error[place] }];
    });
    const points = known.map(({ x, y }) => `${x},${up(y)}`);
    const dots = points.map((at) => `M${at}h0`).join("");
    const bars = known.map(({ x, y, error }) =>
      error ? `M${x},${up(y - error)}V${up(y + error)}` : "",
    );
    const look = strokeOf(series);
    return shape(
      "g",
      { class: look.class },
      shape("polyline", { points: points.join(" "), "stroke-dasharray": look["stroke-dasharray"] }),
      series.has_points && shape("path", { d: dots, class: "points" }),
      shape("path", { d: bars.join(""), class: "bars" }),
    );
  });
  const plot = shape(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": chart.title || chart.y_label },
    shape("path", { d: `M${left},${top}V${bottom}H${right}`, class: "axes" }),
    ...ticks(0, 1.1 * last).map((x) => text({ x: across(x), y: bottom + 17 }, x)),
    ...ticks(low, high).map((y) => text({ x: left - 5, y: up(y) + 4 }, y, "end")),
    text({ x: (left + right) / 2, y: height - 5 }, chart.x_label),
    text({ transform: `translate(12 ${(top + bottom) / 2}) rotate(-90)` }, chart.y_label),
    ...chart.references.flatMap(({ label, y }) => [
      shape("path", { d: `M${left},${up(y)}H${right}`, class: "reference" }),
      text({ x: right, y: up(y) + 14 }, label, "end"),
    ]),
    ...curves.reverse(),
  );
  const key = chart.series.map((series) => {
    const sample = shape("path", { d: "M2,8H30", ...strokeOf(series) });
    const mark = shape("svg", { viewBox: "0 0 32 16" }, sample);
    return series.label && make("span", "", mark, series.label);
  });
  const title = chart.title && make("figcaption", "", chart.title);
  return make("figure", "chart", title, plot, make("p", "key", ...key));
}

/** @param {DebriefData} debrief */
function debriefScreen({ own, class: whole }) {
  const [first, ...others] = own?.charts.map(chartOf) ?? [];
  const [conclusion, ...remarks] = own?.remarks.map((remark) => make("p", "", remark)) ?? [];
  const yours = own
    ? [make("p", "lead", own.headline), conclusion, first]
    : [make("p", "", "You made no move in this game.")];
  const theirs = whole
    ? [make("p", "lead", whole.sentence), chartOf(whole.chart)]
    : [make("p", "", "Nobody played long enough for the class to have a result.")];
  return make(
    "div",
    "debrief",
    make("section", "", make("h1", "", "Your game"), ...yours),
    make("section", "", make("h1", "", "The class"), ...theirs),
    own && make("section", "", make("h1", "", "More about your game"), ...remarks, ...others),
  );
}

/* Predicting one height, and then perhaps seeing the truth. A display has its `plot`, says how to answer in its `hint`,
 * gives the height that a pointer is `at`, and can `draw` an answer and the truth, of which either may be null. */
"use strict";

function curveDisplay({ limits, ticks, seen, x }) {
  const plot = canvasPlot(limits);
  plot.scales(ticks);
  plot.line({ x: [x, x], y: limits.y }, "guide");
  plot.curve(seen, "given");
  const ink = plot.layer();
  return {
    plot,
    hint: "Click or tap a height on the dashed line.",
    at: (event) => plot.locate(event).y,
    draw(response, truth) {
      ink.wipe();
      if (truth !== null) {
        ink.line({ x: [x, x], y: [response, truth] }, "miss");
        ink.dot(x, truth, "given truth", 9);
      }
      if (response !== null) ink.dot(x, response, "answer", 6);
    },
  };
}

/* Three bars, as in DeLosh, Busemeyer and McDaniel (1997). Each is a row of a plot whose x is a share of its scale. */
function barDisplay({ limits, ticks, labels, x }) {
  const plot = canvasPlot({ x: [-0.03, 1.03], y: [0, 3] });
  plot.node.classList.add("bars");
  const share = (value, [low, high]) => (value - low) / (high - low);
  const bar = (on, row, length, kind) => on.band(0, length, 2.32 - row, 2.62 - row, kind);
  const rows = [
    { title: `${labels[0]}: ${spelt(x, limits.x)}`, axis: "x" },
    { title: `${labels[1]}: your answer`, axis: "y" },
    { title: `${labels[1]}: the true value`, axis: "y" },
  ];
  rows.forEach(({ title, axis }, row) => {
    bar(plot, row, 1, "track");
    plot.text(0, 2.62 - row, title, { class: "title", dy: "-0.4em" });
    for (const tick of ticks[axis]) {
      const along = share(tick, limits[axis]);
      plot.line({ x: [along, along], y: [2.28 - row, 2.32 - row] }, "tick");
      plot.text(along, 2.28 - row, String(tick), { class: "number", dy: "1em", "text-anchor": "middle" });
    }
  });
  bar(plot, 0, share(x, limits.x), "known");
  const ink = plot.layer();
  return {
    plot,
    hint: "Click or drag along the middle bar.",
    at: (event) => limits.y[0] + plot.locate(event).x * (limits.y[1] - limits.y[0]),
    draw(response, truth) {
      ink.wipe();
      if (response !== null) bar(ink, 1, share(response, limits.y), "answer");
      if (truth !== null) bar(ink, 2, share(truth, limits.y), "given truth");
    },
  };
}

const PredictionPlugin = taskPlugin({
  name: "prediction",
  parameters: {
    /** "plot" or "bars". */
    display: { type: STRING, default: "plot" },
    /** The values to mark on the scales of `x` and `y`. */
    ticks: { type: OBJECT },
    /** What the bars call x and y. */
    labels: { type: STRING, array: true },
    /** The points that stay in view. */
    seen: { type: OBJECT },
    x: { type: FLOAT },
    /** The feedback, or null for none. */
    y: { type: FLOAT, default: null },
    /** An answer that was given before the page was reloaded. Its feedback is then shown again. */
    response: { type: FLOAT, default: null },
  },
  data: { x: { type: FLOAT }, y: { type: FLOAT }, response: { type: FLOAT }, y_limits: { type: FLOAT, array: true } },

  show(screen, trial) {
    const { limits, x, y } = trial;
    const display = trial.display === "bars" ? barDisplay(trial) : curveDisplay(trial);
    let { response } = trial;
    let answered = response !== null;
    const refresh = () => {
      display.draw(response, answered ? y : null);
      next.disabled = response === null;
      next.textContent = answered ? "Next" : "Continue";
      if (response === null) return screen.say(display.hint);
      const own = `Your answer: ${spelt(response, limits.y)}.`;
      return screen.say(answered && y !== null ? `${own} The true value, in blue: ${spelt(y, limits.y)}.` : own);
    };
    // Beyond an end of the scale, the answer is exactly that end.
    const place = (event) => {
      if (answered || event.buttons !== 1) return;
      response = clamp(rounded(display.at(event), limits.y), limits.y);
      refresh();
    };
    const { node } = display.plot;
    node.addEventListener("pointerdown", (event) => node.setPointerCapture(event.pointerId));
    node.addEventListener("pointerdown", place);
    node.addEventListener("pointermove", place);

    const advance = () => {
      if (next.disabled) return;
      if (!answered) screen.answer({ x, y, response, y_limits: limits.y });
      if (answered || y === null) return screen.finish();
      answered = true;
      screen.deafen();
      refresh();
    };
    const next = button("Continue", advance);
    screen.onKey((event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      advance();
    });
    refresh();
    screen.show(node, [next]);
  },
});

/* Searching a hidden function. Each click reveals one candidate's height, and is an answer of its own. */
"use strict";

const SearchPlugin = taskPlugin({
  name: "search",
  parameters: {
    /** The `x` that may be picked, and the true `y` of each. */
    candidates: { type: OBJECT },
    /** What is added to the height at each pick, of which there are as many. */
    noise: { type: FLOAT, array: true },
    /** The points, each with `step`, `x` and `y`, that were given, or picked before the page was reloaded. */
    revealed: { type: OBJECT, array: true, default: [] },
    /** Whether a revealed candidate may be picked again. */
    repeats: { type: BOOL, default: true },
  },
  data: { step: { type: INT }, x: { type: FLOAT }, y: { type: FLOAT } },

  show(screen, { limits, candidates, noise, revealed, repeats }) {
    const points = [...revealed];
    const plot = canvasPlot(limits);
    const edges = [limits.x[0], ...candidates.x.slice(1).map((x, i) => (x + candidates.x[i]) / 2), limits.x[1]];
    candidates.x.forEach((_, i) => plot.band(edges[i], edges[i + 1], ...limits.y));
    plot.node.classList.add("tiles");
    const hover = plot.layer();
    const ink = plot.layer();
    const digits = clamp(Math.ceil(1.7 - Math.log10(limits.y[1] - limits.y[0])), [0, 100]);
    const done = () => points.filter((point) => point.step > 0).length;
    const refresh = (problem) => {
      ink.wipe();
      const last = points.at(-1);
      for (const point of points) ink.dot(point.x, clamp(point.y, limits.y), point === last ? "answer" : "given", 6);
      if (last) ink.label(last.x, clamp(last.y, limits.y), last.y.toFixed(digits));
      next.disabled = done() < noise.length;
      screen.say(problem ?? `Picks left: ${noise.length - done()}`);
    };
    const pointedAt = (event) => nearestIndex(candidates.x, plot.locate(event).x);
    plot.node.addEventListener("pointermove", (event) => {
      hover.wipe();
      const index = pointedAt(event);
      if (next.disabled) hover.band(edges[index], edges[index + 1], ...limits.y);
    });
    plot.node.addEventListener("pointerleave", () => hover.wipe());
    plot.node.addEventListener("click", (event) => {
      const index = pointedAt(event);
      const x = candidates.x[index];
      if (done() === noise.length) return;
      if (!repeats && points.some((point) => point.x === x)) return refresh("That one is already revealed.");
      points.push({ step: done() + 1, x, y: candidates.y[index] + noise[done()] });
      screen.answer(points.at(-1));
      screen.deafen();
      refresh();
    });
    const next = button("Continue", () => screen.finish());
    refresh();
    // A column must be wide enough to hit.
    screen.show(plot.node, [next], clamp(16 * candidates.x.length, [300, 900]));
  },
});

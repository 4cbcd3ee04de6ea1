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
    /** What the score is: the "total" of the picks, or the "best" value that is revealed. */
    goal: { type: STRING, default: "total" },
  },
  data: { step: { type: INT }, x: { type: FLOAT }, y: { type: FLOAT } },

  show(screen, { limits, candidates, noise, revealed, repeats, goal }) {
    const DOUBLE_CLICK_MS = 250;
    const points = [...revealed];
    const least = leastSearchWidth(candidates.x);
    const plot = canvasPlot(limits, least);
    const edges = [limits.x[0], ...candidates.x.slice(1).map((x, i) => (x + candidates.x[i]) / 2), limits.x[1]];
    candidates.x.forEach((_, i) => plot.band(edges[i], edges[i + 1], ...limits.y));
    plot.node.classList.add("tiles");
    const hover = plot.layer();
    const ink = plot.layer();
    const picks = () => points.filter((point) => point.step > 0);
    const done = () => picks().length;
    const written = (point) => spelt(point.y, limits.y);
    // The score is made of the numbers that are shown, so that people can check it.
    const score = () => {
      const values = (goal === "best" ? points : picks()).map((point) => Number(written(point)));
      if (goal !== "best") return `Total this round: ${spelt(values.reduce((sum, value) => sum + value, 0), limits.y)}.`;
      return values.length > 0 ? `Best this round: ${spelt(Math.max(...values), limits.y)}.` : "";
    };
    // A column's values stand at its foot, with the latest on top.
    const writeValues = (x) => {
      const ROWS = 5;
      const own = points.filter((point) => point.x === x).slice(-ROWS);
      const longest = Math.max(...points.map((point) => written(point).length));
      const fitting = (1.3 * plot.width) / candidates.x.length / longest;
      const style = `font-size: min(${fitting}px, 15px * var(--pixel))`;
      own.forEach((point, row) => {
        ink.text(x, limits.y[0], written(point), { class: "value", dy: `${-0.4 - 1.1 * row}em`, style });
      });
    };
    const refresh = (problem) => {
      ink.wipe();
      const last = points.at(-1);
      for (const point of points) ink.dot(point.x, clamp(point.y, limits.y), point === last ? "answer" : "given", 6);
      candidates.x.forEach(writeValues);
      if (last) ink.label(last.x, clamp(last.y, limits.y), written(last));
      next.disabled = done() < noise.length;
      screen.say(problem ?? `${score()} Picks left: ${noise.length - done()}`);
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
      const isDoubleClick = done() > 0 && x === points.at(-1).x && screen.elapsed() < DOUBLE_CLICK_MS;
      if (done() === noise.length || isDoubleClick) return;
      if (!repeats && points.some((point) => point.x === x)) return refresh("That one is already revealed.");
      points.push({ step: done() + 1, x, y: candidates.y[index] + noise[done()] });
      screen.answer(points.at(-1));
      refresh();
    });
    const next = button("Continue", () => screen.finish());
    refresh();
    screen.show(plot.node, [next], least);
  },
});

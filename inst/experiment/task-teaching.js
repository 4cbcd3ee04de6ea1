/* Teaching by clicking. A click picks the nearest candidate, and both are recorded. */
"use strict";

const TeachingPlugin = taskPlugin({
  name: "teaching",
  parameters: {
    /** The curve to be taught, the points that the learner knows, and those that may be picked. */
    target: { type: OBJECT },
    known: { type: OBJECT },
    candidates: { type: OBJECT },
    n_points: { type: INT, default: 3 },
    /** Whether a point may be picked again. */
    repeats: { type: BOOL, default: false },
  },
  data: {
    x: { type: FLOAT, array: true },
    y: { type: FLOAT, array: true },
    time: { type: INT, array: true },
    click_x: { type: FLOAT, array: true },
    click_y: { type: FLOAT, array: true },
  },

  show(screen, { limits, target, known, candidates, n_points: wanted, repeats }) {
    const [REACH_PIXELS, RING_PIXELS] = [25, 8];
    const plot = canvasPlot(limits);
    plot.line(target, "given");
    candidates.x.forEach((x, i) => plot.dot(x, candidates.y[i], "open"));
    known.x.forEach((x, i) => plot.dot(x, known.y[i], "known", 6));
    const ink = plot.layer();

    const picks = [];
    const timesPicked = (index) => picks.filter((pick) => pick.index === index).length;
    const refresh = (problem) => {
      ink.wipe();
      for (const { index, x, y } of picks) {
        ink.dot(x, y, "answer", 6);
        if (timesPicked(index) > 1) ink.label(x, y, `\u00d7${timesPicked(index)}`);
      }
      next.disabled = picks.length < wanted;
      undo.disabled = picks.length === 0;
      screen.say(problem ?? `${picks.length} of ${wanted} placed`);
    };
    const problemWith = (click, index) => {
      const distance = plot.pixels(click.x, candidates.x[index]);
      if (picks.length === wanted) return "All are placed. Undo one to move it.";
      if (!repeats && known.x.some((x) => plot.pixels(click.x, x) < Math.min(distance, REACH_PIXELS))) {
        return "The learner already has that point.";
      }
      if (distance > REACH_PIXELS) return "Points can go only on the small rings.";
      return !repeats && timesPicked(index) > 0 ? "You have already placed that point." : undefined;
    };
    // Where the curve is steep, a click inside one ring may lie straight above or below another.
    const aimedAt = (click) => {
      const distances = candidates.x.map((x, i) => plot.pixelsApart(click, { x, y: candidates.y[i] }));
      const nearest = nearestIndex(distances, 0);
      return distances[nearest] <= RING_PIXELS ? nearest : nearestIndex(candidates.x, click.x);
    };
    plot.node.addEventListener("click", (event) => {
      const click = plot.locate(event);
      const index = aimedAt(click);
      // The second half of a double click.
      if (event.detail === 2 && picks.at(-1)?.index === index) return;
      const problem = problemWith(click, index);
      if (!problem) picks.push({ index, x: candidates.x[index], y: candidates.y[index], click, time: screen.elapsed() });
      refresh(problem);
    });

    const takeBack = () => {
      picks.pop();
      refresh();
    };
    const undo = button("Undo", takeBack, "secondary");
    const next = button("Continue", () =>
      screen.finish({
        x: picks.map((pick) => pick.x),
        y: picks.map((pick) => pick.y),
        time: picks.map((pick) => pick.time),
        click_x: picks.map((pick) => rounded(pick.click.x, limits.x)),
        click_y: picks.map((pick) => rounded(pick.click.y, limits.y)),
      }),
    );
    refresh();
    screen.show(plot.node, [undo, next]);
  },
});

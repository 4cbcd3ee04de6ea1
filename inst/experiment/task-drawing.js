/* Drawing a curve across a shaded span. The curve is one height for each of many columns, and those are all that is
 * shown and all that is saved. So a stroke replaces whatever it passes over. */
"use strict";

const DrawingPlugin = taskPlugin({
  name: "drawing",
  parameters: {
    /** The curve to show. */
    prompt: { type: OBJECT },
    /** The ends of the place to draw. */
    span: { type: FLOAT, array: true },
    /** For an attention check, the height of a line to trace in place of the prompt. */
    guide: { type: FLOAT, default: null },
  },
  data: {
    x: { type: FLOAT, array: true },
    y: { type: FLOAT, array: true },
    at_edge: { type: BOOL, array: true },
    time: { type: INT, array: true },
    stroke: { type: INT, array: true },
    passed: { type: BOOL },
  },

  show(screen, { limits, prompt, span, guide }) {
    const [COLUMNS, SHARE_NEEDED, STRAY_PIXELS, PALM_PIXELS] = [201, 0.9, 8, 60];
    const places = Array.from({ length: COLUMNS }, (_, i) => span[0] + ((span[1] - span[0]) * i) / (COLUMNS - 1));
    const plot = canvasPlot(limits);
    plot.band(...span, ...limits.y);
    if (guide === null) plot.curve(prompt, "given");
    else plot.line({ x: span, y: [guide, guide] }, "guide");
    const ink = plot.layer();

    let columns = Array(COLUMNS).fill(null);
    const earlier = [];
    let strokes = 0;
    const refresh = () => {
      const drawn = columns.filter(Boolean);
      const ends = drawn.flatMap((point, i) => (drawn[i + 1]?.column === point.column + 1 ? [] : [i + 1]));
      ink.wipe();
      ink.curve({ x: drawn.map((point) => point.x), y: drawn.map((point) => point.y), ends }, "answer");
      next.disabled = drawn.length < SHARE_NEEDED * COLUMNS;
      undo.disabled = earlier.length === 0;
      clear.disabled = drawn.length === 0;
      screen.say(next.disabled ? "Draw across the whole shaded area." : "Draw over any part to change it.");
    };
    const replace = (others) => {
      earlier.push(columns);
      columns = others;
    };
    const sweep = (from, to) => {
      places.forEach((x, column) => {
        if (from.x === to.x || (x - from.x) * (x - to.x) > 0) return;
        const y = from.y + ((to.y - from.y) * (x - from.x)) / (to.x - from.x);
        const atEdge = y <= limits.y[0] || y >= limits.y[1];
        columns[column] = { column, x, y: clamp(y, limits.y), atEdge, time: screen.elapsed(), stroke: strokes };
      });
    };

    // A pointer becomes the pen only once it has moved, so neither a click nor a resting palm draws.
    const resting = new Map();
    let pen = null;
    plot.node.addEventListener("pointerdown", (event) => {
      if (event.button !== 0 || Math.max(event.width, event.height) > PALM_PIXELS) return;
      plot.node.setPointerCapture(event.pointerId);
      resting.set(event.pointerId, plot.locate(event));
    });
    plot.node.addEventListener("pointermove", (event) => {
      const [from, to] = [resting.get(event.pointerId), plot.locate(event)];
      if (!from) return;
      if (pen === null && plot.pixels(from.x, to.x) > STRAY_PIXELS) {
        pen = event.pointerId;
        strokes += 1;
        replace([...columns]);
      }
      if (pen !== event.pointerId) return;
      sweep(from, to);
      resting.set(pen, to);
      refresh();
    });
    plot.node.addEventListener("lostpointercapture", (event) => {
      resting.delete(event.pointerId);
      if (pen === event.pointerId) pen = null;
    });
    // Otherwise a quick stroke counts as a fling, and the browser swallows the next tap.
    plot.node.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });

    const editing = (edit) => () => {
      edit();
      refresh();
    };
    const undo = button("Undo", editing(() => (columns = earlier.pop())), "secondary");
    const clear = button("Clear", editing(() => replace(Array(COLUMNS).fill(null))), "secondary");
    const next = button("Continue", () => {
      const drawn = columns.filter(Boolean);
      const miss = drawn.reduce((sum, point) => sum + Math.abs(point.y - guide), 0) / drawn.length;
      screen.finish({
        x: drawn.map((point) => rounded(point.x, limits.x)),
        y: drawn.map((point) => rounded(point.y, limits.y)),
        at_edge: drawn.map((point) => point.atEdge),
        time: drawn.map((point) => point.time),
        stroke: drawn.map((point) => point.stroke),
        ...(guide !== null && { passed: miss < (limits.y[1] - limits.y[0]) / 10 }),
      });
    });
    refresh();
    screen.show(plot.node, [undo, clear, next]);
  },
});

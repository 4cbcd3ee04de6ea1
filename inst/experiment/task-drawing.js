/* Drawing a curve, in any number of strokes, within a shaded span. */
"use strict";

function drawingScreen(design, trial, isCheck) {
  const PARTS = 20;
  const PARTS_NEEDED = 18;

  return screenPlugin("drawing", (display, finish, elapsed) => {
    const [from, to] = trial.span;
    const [low, high] = trial.limits.y;
    const guide = low + (high - low) * (Math.random() < 0.5 ? 0.2 : 0.8);
    const plot = new Plot(trial.limits, 900, 450);
    plot.node.classList.add("canvas");
    plot.band(from, to, low, high);
    if (isCheck) plot.line({ x: trial.span, y: [guide, guide] }, "guide");
    else plot.curve(trial.prompt, "given");

    let strokes = [];
    let pen = null;
    const gather = (name) => strokes.flatMap((stroke) => stroke[name]);
    const part = (x) => Math.min(Math.floor(((x - from) / (to - from)) * PARTS), PARTS - 1);
    const refresh = () => {
      const covered = new Set();
      for (const { x } of strokes.filter((stroke) => stroke.x.length > 0)) {
        for (let i = part(Math.min(...x)); i <= part(Math.max(...x)); i++) covered.add(i);
      }
      next.disabled = covered.size < PARTS_NEEDED;
    };
    const extend = (event) => {
      const { x, y } = plot.locate(event);
      if (event.pointerId !== pen || x < from || x > to) return;
      const stroke = strokes.at(-1);
      stroke.x.push(x);
      stroke.y.push(Math.min(Math.max(y, low), high));
      stroke.atEdge.push(y <= low || y >= high);
      stroke.time.push(elapsed());
      stroke.node?.remove();
      stroke.node = plot.line(stroke, "answer");
      refresh();
    };
    plot.node.addEventListener("pointerdown", (event) => {
      if (pen !== null || event.button !== 0) return;
      pen = event.pointerId;
      plot.node.setPointerCapture(pen);
      strokes.push({ x: [], y: [], atEdge: [], time: [] });
      extend(event);
    });
    plot.node.addEventListener("pointermove", extend);
    // Otherwise a quick stroke counts as a fling, and the browser swallows the next tap.
    plot.node.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
    plot.node.addEventListener("lostpointercapture", () => (pen = null));

    const clear = () => {
      strokes.forEach((stroke) => stroke.node?.remove());
      strokes = [];
      pen = null;
      refresh();
    };
    const submit = () => {
      const y = gather("y");
      const miss = y.reduce((sum, value) => sum + Math.abs(value - guide), 0) / y.length;
      finish({
        x: gather("x"),
        y,
        at_edge: gather("atEdge"),
        time: gather("time"),
        stroke: strokes.flatMap((stroke, i) => stroke.x.map(() => i + 1)),
        ...(isCheck && { passed: miss < (high - low) / 10 }),
      });
    };
    const next = button("Continue", submit);
    refresh();

    const text = isCheck ? "This is an attention check. Draw along the dashed line." : design.question;
    display.append(question(text, isCheck), plot.node, actions(button("Clear", clear, "secondary"), next));
    display.append(element("p", { class: "hint" }, "Draw across the whole shaded area to continue."));
  });
}

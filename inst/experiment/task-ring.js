/* The attention check of the tasks that are answered by clicking. */
"use strict";

const RingPlugin = taskPlugin({
  name: "ring",
  parameters: {
    /** The ring's `x` and `y`. */
    centre: { type: OBJECT },
  },
  data: { passed: { type: BOOL } },

  show(screen, { limits, centre }) {
    const [RADIUS, DOT] = [45, 5];
    const plot = canvasPlot(limits);
    plot.add("circle", { cx: plot.left(centre.x), cy: plot.top(centre.y), r: RADIUS, class: "guide" });
    const ink = plot.layer();
    let distance;
    plot.node.addEventListener("click", (event) => {
      const { x, y } = plot.locate(event);
      distance = Math.hypot(plot.left(x) - plot.left(centre.x), plot.top(y) - plot.top(centre.y));
      ink.wipe();
      ink.dot(x, y, "answer", DOT);
      next.disabled = false;
    });
    const next = button("Continue", () => screen.finish({ passed: distance <= RADIUS + DOT }));
    next.disabled = true;
    screen.show(plot.node, [next]);
  },
});

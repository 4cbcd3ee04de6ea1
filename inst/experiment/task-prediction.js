/* Predicting one height, and then perhaps seeing the truth. */
"use strict";

const PredictionPlugin = taskPlugin({
  name: "prediction",
  parameters: {
    /** The points that stay in view. */
    seen: { type: OBJECT },
    x: { type: FLOAT },
    /** The feedback, or null for none. */
    y: { type: FLOAT, default: null },
    /** An answer that was given before the page was reloaded. Its feedback is then shown again. */
    response: { type: FLOAT, default: null },
  },
  data: { x: { type: FLOAT }, y: { type: FLOAT }, response: { type: FLOAT } },

  show(screen, { limits, seen, x, y, response }) {
    const plot = canvasPlot(limits);
    plot.line({ x: [x, x], y: limits.y }, "guide");
    plot.curve(seen, "given");
    const ink = plot.layer();
    let answered = response !== null;
    const refresh = () => {
      ink.wipe();
      if (answered && y !== null) {
        ink.line({ x: [x, x], y: [response, y] }, "miss");
        ink.dot(x, y, "given truth", 9);
      }
      if (response !== null) ink.dot(x, response, "answer", 6);
      next.disabled = response === null;
      next.textContent = answered ? "Next" : "Continue";
      screen.say(answered ? "The large blue dot is the true height." : "Click or tap a height on the dashed line.");
    };
    const place = (event) => {
      if (answered || event.buttons !== 1) return;
      response = rounded(clamp(plot.locate(event).y, limits.y), limits.y);
      refresh();
    };
    plot.node.addEventListener("pointerdown", place);
    plot.node.addEventListener("pointermove", place);

    const advance = () => {
      if (next.disabled) return;
      if (!answered) screen.answer({ x, y, response });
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
    screen.show(plot.node, [next]);
  },
});

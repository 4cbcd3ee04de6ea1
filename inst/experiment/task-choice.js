/* Choosing a completion, by pointer or by number key. */
"use strict";

const ChoicePlugin = taskPlugin({
  name: "choice",
  parameters: {
    /** The curve that every option shares. */
    prompt: { type: OBJECT },
    /** Curves with a `label`, in the order shown. */
    options: { type: OBJECT, array: true },
    /** For an attention check, the place of the option that passes it. */
    demanded: { type: INT, default: null },
  },
  data: { choice: { type: STRING }, shown: { type: STRING, array: true }, passed: { type: BOOL } },

  show(screen, { limits, prompt, options, demanded }) {
    const [WIDTH, HEIGHT, GAP] = [420, 320, 8];
    const choose = (position) =>
      screen.finish({
        choice: options[position].label,
        shown: options.map((option) => option.label),
        ...(demanded !== null && { passed: position === demanded }),
      });
    const panels = options.map((option, position) => {
      const plot = new Plot(limits, WIDTH, HEIGHT);
      plot.curve(prompt, "given");
      plot.curve(option, "answer");
      const number = String(position + 1);
      const attributes = { type: "button", class: "option", "aria-label": `Option ${number}` };
      const panel = element("button", attributes, plot.node, element("span", {}, number));
      panel.addEventListener("click", () => choose(position));
      return panel;
    });
    // A key's code is its place, so the digits of an AZERTY keyboard need no Shift.
    screen.onKey((event) => {
      const position = Number(/^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1] ?? event.key) - 1;
      if (position in options) choose(position);
    });

    const grid = element("div", { class: "options" }, ...panels);
    const fit = (width, height) => {
      const sizes = options.map((_, i) => {
        const rows = Math.ceil(options.length / (i + 1));
        return Math.min((width + GAP) / (i + 1) - GAP, (((height + GAP) / rows - GAP) * WIDTH) / HEIGHT, 520);
      });
      const best = sizes.lastIndexOf(Math.max(...sizes));
      const columns = Math.ceil(options.length / Math.ceil(options.length / (best + 1)));
      grid.style.setProperty("--columns", columns);
      return sizes[best];
    };
    screen.say("Click or tap a picture, or press its number.");
    screen.show(grid, [], 150, fit);
  },
});

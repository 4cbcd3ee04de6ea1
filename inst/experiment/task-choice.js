/* Choosing a completion, by pointer or by number key. */
"use strict";

const OPTION = { width: 420, height: 320, gap: 8, widest: 520 };

/* The number of `columns` that makes so many options largest, and the `size` of each. */
function optionLayout(count, width, height) {
  const { gap } = OPTION;
  const sizes = Array.from({ length: count }, (_, i) => {
    const rowHeight = (height + gap) / Math.ceil(count / (i + 1)) - gap;
    return Math.min((width + gap) / (i + 1) - gap, (rowHeight * OPTION.width) / OPTION.height, OPTION.widest);
  });
  const best = sizes.lastIndexOf(Math.max(...sizes));
  const rows = Math.ceil(count / (best + 1));
  return { columns: Math.ceil(count / rows), size: sizes[best] };
}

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
    const choose = (position) =>
      screen.finish({
        choice: options[position].label,
        shown: options.map((option) => option.label),
        ...(demanded !== null && { passed: position === demanded }),
      });
    const panels = options.map((option, position) => {
      const plot = new Plot(limits, OPTION.width, OPTION.height);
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
      const { columns, size } = optionLayout(options.length, width, height);
      grid.style.setProperty("--columns", columns);
      return size;
    };
    screen.say("Click or tap a picture, or press its number.");
    screen.show(grid, [], LEAST_OPTION_WIDTH, fit);
  },
});

/* Choosing a completion, by pointer or by number key. */
"use strict";

function choiceScreen(design, trial, isCheck, shuffle) {
  return screenPlugin("choice", (display, finish) => {
    const options = shuffle(trial.options);
    const demanded = Math.floor(Math.random() * options.length);
    const listening = new AbortController();
    const choose = (position) => {
      listening.abort();
      finish({
        choice: options[position].label,
        shown: options.map((option) => option.label),
        ...(isCheck && { passed: position === demanded }),
      });
    };

    const panels = options.map((option, position) => {
      const plot = new Plot(trial.limits, 420, 320);
      plot.curve(trial.prompt, "given");
      plot.curve(option, "answer");
      const number = String(position + 1);
      const attributes = { type: "button", class: "option", "aria-label": `Option ${number}` };
      const panel = element("button", attributes, plot.node, element("span", {}, number));
      panel.addEventListener("click", () => choose(position));
      return panel;
    });
    const onKey = (event) => {
      const position = Number(event.key) - 1;
      if (!event.repeat && position in options) choose(position);
    };
    document.addEventListener("keydown", onKey, { signal: listening.signal });

    const text = isCheck ? `This is an attention check. Choose option ${demanded + 1}.` : design.question;
    const grid = element("div", { class: "options" }, ...panels);
    grid.style.setProperty("--columns", options.length <= 4 ? options.length : Math.ceil(options.length / 2));
    display.append(question(text, isCheck), grid);
    display.append(element("p", { class: "hint" }, "Click or tap a picture, or press its number."));
  });
}

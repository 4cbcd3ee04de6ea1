/* Elements and screens. Text only ever becomes a text node, so it cannot act as markup. */
"use strict";

function element(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function svgElement(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function button(label, action, kind = "primary") {
  const node = element("button", { type: "button", class: `action ${kind}` }, label);
  node.addEventListener("click", action);
  return node;
}

function question(text, isCheck) {
  return element("p", { class: isCheck ? "question check" : "question" }, text);
}

function actions(...buttons) {
  return element("div", { class: "actions" }, ...buttons);
}

/* A jsPsych plugin from show(display, finish). finish(data) records the data and the time taken. */
function screenPlugin(name, show) {
  return class {
    static info = { name: `funclearn-${name}`, version: "1", parameters: {}, data: {} };

    trial(display) {
      const start = performance.now();
      const elapsed = () => Math.round(performance.now() - start);
      return new Promise((resolve) => {
        show(display, (data) => resolve({ ...data, rt: elapsed() }), elapsed);
      });
    }
  };
}

function instructionsScreen(design) {
  return screenPlugin("instructions", (display, finish) => {
    const paragraphs = design.instructions.map((text) => element("p", {}, text));
    const begin = button("Begin", () => finish({}));
    display.append(element("div", { class: "text" }, element("h1", {}, design.title), ...paragraphs));
    display.append(actions(begin));
    begin.focus({ preventScroll: true });
  });
}

/* The screens of text and questions, on jsPsych's own plugins. Those take HTML, which is made here from elements. */
"use strict";

/* A study of one task needs no plugin beyond jsPsych itself, so a task's explanation has its own. */
class ExplanationPlugin {
  static info = {
    name: "funclearn-explanation",
    version: "3.0.0",
    parameters: {
      /** Makes the element to show. */
      content: { type: FUNCTION },
    },
    data: { rt: { type: INT } },
  };

  trial(display, { content }) {
    const start = performance.now();
    return new Promise((resolve) => {
      display.append(content(), actions(button("Begin", () => resolve({ rt: Math.round(performance.now() - start) }))));
      deafen(display);
    });
  }
}

const asHtml = (text) => element("span", {}, text).innerHTML;

function consentTrial({ text, accept, decline }) {
  return {
    type: jsPsychHtmlButtonResponse,
    stimulus: message(null, markdown(text)).outerHTML,
    choices: [accept, decline].map(asHtml),
    button_layout: "flex",
  };
}

const screenContent = () => document.querySelector(".jspsych-content");

/* The `draft` is the number of the page that was reached. */
function textTrial({ pages }, draft) {
  const reached = Math.min(draft.value ?? 0, pages.length - 1);
  return {
    type: jsPsychInstructions,
    pages: pages.map((page) => message(null, markdown(page)).outerHTML),
    show_clickable_nav: true,
    allow_keys: false,
    allow_backward: pages.length > 1,
    on_load() {
      for (let page = 0; page < reached; page++) document.querySelector("#jspsych-instructions-next").click();
      deafen(screenContent());
    },
    on_page_change(page) {
      draft.keep(page);
      deafen(screenContent());
      document.querySelector(".jspsych-display-element").scrollTo(0, 0);
    },
  };
}

function questionField({ text, type, options, required, min, max }, name, isWrong) {
  const choice = (option, i) =>
    element("label", {}, element("input", { type: "radio", name, value: i, required }), " ", String(option));
  const inputs = {
    choice: () => options.map(choice),
    number: () => [element("input", { type: "number", step: "any", name, required, min, max, "aria-label": text })],
    text: () => [element("textarea", { name, required, rows: 2, maxlength: 10000, "aria-label": text })],
  };
  const note = isWrong && element("p", { class: "wrong" }, "Your last answer here was not right.");
  return element("fieldset", {}, element("legend", {}, text), note, ...inputs[type]());
}

/* `wrong` names the questions that were just missed, and `reminder` has the pages that came before. The
 * `draft` is what had been filled in. */
function questionTrial({ text, questions }, wrong, reminder, draft) {
  const again =
    wrong.length > 0 &&
    reminder &&
    element("details", {}, element("summary", {}, "Read the instructions again"), ...reminder.map(markdown));
  const fields = questions.map((question, i) => questionField(question, `q${i}`, wrong.includes(question.name)));
  return {
    type: jsPsychSurveyHtmlForm,
    html: message(null, markdown(text), again, ...fields).outerHTML,
    on_load() {
      const form = document.querySelector("form");
      for (const [name, value] of Object.entries(draft.value ?? {})) {
        if (name in form.elements) form.elements[name].value = value;
      }
      form.addEventListener("input", () => draft.keep(Object.fromEntries(new FormData(form))));
    },
  };
}

/* Each question's answer by name, with its type, and null where none was given. */
function formAnswers({ questions }, response) {
  const value = ({ type, options }, given) => {
    if (given === undefined || given === "") return null;
    return { choice: options?.[given], number: Number(given), text: given }[type];
  };
  return Object.fromEntries(questions.map((question, i) => [question.name, value(question, response[`q${i}`])]));
}

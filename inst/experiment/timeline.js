/* From the design to one person's screens, and running those that are left.
 *
 * A screen has a `name` and a function `make`. The name marks its records, so that a session knows where to go on.
 * make() gives a jsPsych trial, or null to be passed over, and it takes:
 *   saved  the records that the screen has already given
 *   log    a function that adds one
 *   draft  what was half done on it before a reload, as `value`, and a way to `keep` that */
"use strict";

function partsFor(parts, cell) {
  return parts
    .filter(({ conditions }) => !conditions || conditions.includes(cell.condition))
    .flatMap((part) => {
      if (part.kind !== "counterbalance") return [part];
      return partsFor(part.orders[cell.order % part.orders.length].flatMap((group) => part.groups[group]), cell);
    });
}

/* A screen for each attempt. */
function questionScreens(part, before, session) {
  const page = `questions/${part.questions.map(({ name }) => name).join()}/`;
  const marked = part.questions.filter(({ correct }) => correct);
  const make = (_, log, draft) => {
    const wrong = session.records.findLast((record) => record.screen?.startsWith(page))?.wrong;
    if (wrong?.length === 0) return null;
    return {
      ...questionTrial(part, wrong ?? [], before?.pages, draft),
      on_finish({ response, rt }) {
        const answers = formAnswers(part, response);
        const missed = marked.filter(({ name, correct }) => !correct.includes(answers[name])).map(({ name }) => name);
        log("questions", { answers, rt, ...(marked.length > 0 && { wrong: missed, attempts: part.attempts }) });
      },
    };
  };
  return Array.from({ length: part.attempts }, (_, attempt) => ({ name: `${page}${attempt + 1}`, make }));
}

function textScreen(part, number) {
  const make = (_, log, draft) => ({ ...textTrial(part, draft), on_finish: ({ rt }) => log("text", { rt }) });
  return { name: `text/${number}`, make };
}

function studyScreens(design, session, random) {
  random.setSeed(session.state.id);
  const cell = design.cells[session.find("assignment")?.cell ?? 0];
  const parts = partsFor(design.parts, cell);
  return parts.flatMap((part, i) => {
    const texts = parts.slice(0, i).filter(({ kind }) => kind === "text");
    if (part.kind === "block") return blockScreens(part, cell, random);
    if (part.kind === "questions") return questionScreens(part, texts.at(-1), session);
    return [textScreen(part, texts.length + 1)];
  });
}

function newJsPsych() {
  const display = element("div");
  document.body.replaceChildren(display);
  // The pause shows that an answer was taken.
  return initJsPsych({ display_element: display, default_iti: 300, on_trial_start: () => display.scrollTo(0, 0) });
}

async function asksConsent(consent) {
  const jsPsych = newJsPsych();
  await jsPsych.run([consentTrial(consent)]);
  return jsPsych.data.get().values()[0].response === 0;
}

/* Each trial is made when its turn comes, since it depends on what was answered. */
async function runScreens(design, session) {
  const jsPsych = newJsPsych();
  const screens = studyScreens(design, session, jsPsych.randomization);
  const progress = element("progress", { max: screens.length, "aria-label": "Progress" });
  document.body.append(progress);
  const interrupted = { name: session.state.open, draft: session.state.draft };
  const begun = new Set(session.records.map((record) => record.screen));
  const node = ({ name, make }, position) => {
    if (begun.has(name) && name !== interrupted.name) return [];
    const timeline = [{ type: ExplanationPlugin }];
    return {
      timeline,
      conditional_function() {
        progress.value = position;
        const draft = {
          value: name === interrupted.name ? interrupted.draft : null,
          keep: (value) => session.update({ draft: value }),
        };
        session.update({ open: name, draft: draft.value });
        const saved = session.records.filter((record) => record.screen === name);
        const trial = make(saved, (task, fields) => session.log(task, { screen: name, ...fields }), draft);
        const onFinish = (data) => {
          trial.on_finish?.(data);
          session.update({ open: null, draft: null });
        };
        timeline[0] = { ...trial, on_finish: onFinish };
        return trial !== null;
      },
    };
  };
  const left = screens.flatMap(node);
  if (left.length > 0) await jsPsych.run(left);
}

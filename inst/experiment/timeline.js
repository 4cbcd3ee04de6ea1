/* From the design to one person's screens, and running those that are left. */
"use strict";

function partsFor(parts, cell) {
  return parts
    .filter(({ conditions }) => !conditions || conditions.includes(cell.condition))
    .flatMap((part) => {
      if (part.kind !== "counterbalance") return [part];
      return partsFor(part.orders[cell.order % part.orders.length].flatMap((group) => part.groups[group]), cell);
    });
}

/* A screen for each attempt. One that gives no trial is passed over. */
function questionScreens(part, before, session) {
  const lastTry = () => session.records.findLast((record) => record.task === "questions" && record.page === part.number);
  return Array.from({ length: part.attempts }, () => (_, log) => {
    const wrong = lastTry()?.wrong;
    if (wrong?.length === 0) return null;
    return {
      ...questionTrial(part, wrong ?? [], before?.pages),
      on_finish({ response, rt }) {
        const answers = formAnswers(part, response);
        const marked = part.questions.filter(({ correct }) => correct);
        const missed = marked.filter(({ name, correct }) => !correct.includes(answers[name])).map(({ name }) => name);
        log("questions", { page: part.number, answers, rt, ...(marked.length > 0 && { wrong: missed }) });
      },
    };
  });
}

function studyScreens(design, session, random) {
  random.setSeed(session.state.id);
  const cell = design.cells[session.find("assignment")?.cell ?? 0];
  const parts = partsFor(design.parts, cell);
  return parts.flatMap((part, i) => {
    if (part.kind === "block") return blockScreens(part, cell, random);
    if (part.kind === "questions") return questionScreens(part, parts.findLast((each, j) => j < i && each.pages), session);
    return [(_, log) => ({ ...textTrial(part), on_finish: ({ rt }) => log("text", { rt }) })];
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
  const node = (make, screen) => {
    const timeline = [{ type: ExplanationPlugin }];
    return {
      timeline,
      conditional_function() {
        progress.value = screen;
        const saved = session.records.filter((record) => record.screen === screen);
        const trial = make(saved, (task, fields) => session.log(task, { screen, ...fields }));
        const onFinish = (data) => {
          trial.on_finish?.(data);
          session.update({ screen: screen + 1 });
        };
        timeline[0] = { ...trial, on_finish: onFinish };
        return trial !== null;
      },
    };
  };
  const left = screens.map(node).slice(session.state.screen);
  if (left.length > 0) await jsPsych.run(left);
}

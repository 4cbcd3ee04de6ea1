/* From a block of the design to its screens. A screen is a function from the records that it has already given, and a
 * way to add one, to a jsPsych trial. All chance is drawn before that, so that a resumed session gets the same. */
"use strict";

const CHECK = "This is an attention check.";

/* Each gives one trial's screens. */
const TRIAL_SCREENS = {
  choice(block, { prompt, options }, random) {
    const shown = random.shuffle(options);
    return [() => ({ type: ChoicePlugin, prompt, options: shown })];
  },

  drawing: (block, { prompt, span }) => [() => ({ type: DrawingPlugin, prompt, span })],

  teaching: ({ n_points }, { target, known, candidates, repeats }) => [
    () => ({ type: TeachingPlugin, target, known, candidates, repeats, n_points }),
  ],

  prediction({ keep_points: keeps }, { step, x, y }) {
    const rows = step.map((_, i) => ({ step: step[i], x: x[i], y: y[i] }));
    const given = rows.filter((row) => row.step === 0);
    return rows.slice(given.length).map((row, turn) => (saved, log) => {
      if (turn === 0 && saved.length === 0) given.forEach(log);
      const seen = rows.slice(0, given.length + (keeps ? turn : 0)).filter((each) => each.y !== null);
      return {
        type: PredictionPlugin,
        x: row.x,
        y: row.y,
        seen: { x: seen.map((each) => each.x), y: seen.map((each) => each.y) },
        response: saved.find((record) => record.step > 0)?.response ?? null,
        on_answer: (answer) => log({ step: row.step, ...answer }),
      };
    });
  },

  search({ candidates, noise_sd: sd, repeats }, { hidden, given, picks }, random) {
    const noise = Array.from({ length: picks }, () => random.sampleNormal(0, sd));
    const start = given.x.map((x, i) => ({ step: 0, x, y: given.y[i] + random.sampleNormal(0, sd) }));
    return [
      (saved, log) => {
        if (saved.length === 0) start.forEach(log);
        const revealed = [...start, ...saved.filter((record) => record.step > 0)];
        return { type: SearchPlugin, candidates: { x: candidates, y: hidden }, noise, revealed, repeats };
      },
    ];
  },
};

/* Each gives the parameters of an attention check that looks like one of the block's trials. */
const CHECK_TRIALS = {
  choice({ prompt, options }, random) {
    const demanded = random.randomInt(0, options.length - 1);
    const question = `${CHECK} Choose option ${demanded + 1}.`;
    return { type: ChoicePlugin, prompt, options: random.shuffle(options), demanded, question };
  },

  drawing({ prompt, span, limits }, random) {
    const guide = limits.y[0] + (limits.y[1] - limits.y[0]) * random.shuffle([0.2, 0.8])[0];
    return { type: DrawingPlugin, prompt, span, guide, question: `${CHECK} Draw along the dashed line.` };
  },

  ring({ limits }, random) {
    const within = ([low, high]) => low + ((high - low) * random.randomInt(15, 85)) / 100;
    const centre = { x: within(limits.x), y: within(limits.y) };
    return { type: RingPlugin, centre, question: `${CHECK} Click inside the dashed ring.` };
  },
};

function blockScreens(block, cell, random) {
  const list = block.lists.find(({ name }) => name === cell.condition) ?? block.lists[cell.list % block.lists.length];
  const trials = list.trials.map((index) => block.trials[index]);
  const labelled = (trial, screen, { isCheck = false, prefix = "" }) => (saved, log) => {
    const data = { block: block.name, trial: trial.id, stimulus_checksum: trial.checksum, attention_check: isCheck };
    const answer = (fields) => log(block.task, { ...data, ...fields });
    const question = `${block.practice ? "Practice. " : ""}${prefix}${block.question}`;
    return { question, limits: trial.limits, data, on_answer: answer, ...screen(saved, answer) };
  };
  const groups = (block.shuffle ? random.shuffle(trials) : trials).map((trial, i) => {
    // A new function starts here, and nothing else would show that.
    const prefix = block.task === "prediction" && trials.length > 1 ? `Curve ${i + 1} of ${trials.length}. ` : "";
    return TRIAL_SCREENS[block.task](block, trial, random).map((screen) => labelled(trial, screen, { prefix }));
  });
  for (let i = 0; i < block.attention_checks; i++) {
    const [trial] = random.shuffle(trials);
    const check = (CHECK_TRIALS[block.task] ?? CHECK_TRIALS.ring)(trial, random);
    groups.splice(random.randomInt(0, groups.length), 0, [labelled(trial, () => check, { isCheck: true })]);
  }
  const explanation = (_, log) => ({
    type: ExplanationPlugin,
    content: () => message(block.heading, markdown(block.instructions), ...block.explanation),
    on_finish: ({ rt }) => log("text", { block: block.name, rt }),
  });
  return [explanation, ...groups.flat()];
}

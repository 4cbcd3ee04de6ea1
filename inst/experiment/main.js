/* Builds the timeline from design.js and runs it. docs/formats.md describes what is recorded. */
"use strict";

const FORMAT_VERSION = 1;
const SCREENS = { choice: choiceScreen, drawing: drawingScreen, teaching: teachingScreen };

function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(8));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function shuffledTrials(design, shuffle) {
  const entry = (trial, isCheck) => ({
    type: SCREENS[design.task](design, trial, isCheck, shuffle),
    data: { trial: trial.id, stimulus_checksum: trial.checksum, attention_check: isCheck },
  });
  const entries = design.trials.map((trial) => entry(trial, false));
  for (let i = 0; i < design.attention_checks; i++) entries.push(entry(shuffle(design.trials)[0], true));
  return shuffle(entries);
}

function runExperiment(design, query) {
  const session = randomId();
  const warnBeforeLeaving = (event) => event.preventDefault();
  const jsPsych = initJsPsych({
    show_progress_bar: true,
    message_progress_bar: "Progress",
    // The pause shows that an answer was taken, and swallows a double click.
    default_iti: 300,
    on_trial_finish: () => window.addEventListener("beforeunload", warnBeforeLeaving),
    on_finish: () =>
      saveResults(
        jsPsych.getDisplayElement(),
        design,
        serialise(jsPsych, design.format),
        `answers-${session}.${design.format}`,
        () => window.removeEventListener("beforeunload", warnBeforeLeaving),
      ),
  });
  const shuffle = (items) => jsPsych.randomization.shuffle(items);
  const timeline = [{ type: instructionsScreen(design) }, ...shuffledTrials(design, shuffle)];
  jsPsych.data.addProperties({
    funclearn_format: FORMAT_VERSION,
    task: design.task,
    n_screens: timeline.length,
    session,
    participant: query.PROLIFIC_PID?.trim() || query.participant?.trim() || `anonymous-${session}`,
    prolific_study: query.STUDY_ID ?? "",
    prolific_session: query.SESSION_ID ?? "",
  });
  document.title = design.title;
  jsPsych.run(timeline);
}

if (typeof initJsPsych === "undefined") {
  document.body.append(element("p", { class: "text" }, "The study could not load. Check your connection and reload."));
} else if (window.jatos) {
  window.jatos.onLoad(() => runExperiment(DESIGN, window.jatos.urlQueryParameters));
} else {
  runExperiment(DESIGN, Object.fromEntries(new URLSearchParams(window.location.search)));
}

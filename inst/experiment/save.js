/* Sending the results, or handing them to the participant where that is impossible. */
"use strict";

const SAVE_TIMEOUT_MS = 30000;

function serialise(jsPsych, format) {
  const data = jsPsych.data.get();
  if (format === "json") return { text: data.json(), type: "application/json" };
  // An apostrophe keeps a spreadsheet from running text as a formula. read_responses() takes it off.
  const guarded = data.values().map((row) => {
    const guard = (value) => (typeof value === "string" && /^[=+\-@\t\r']/.test(value) ? `'${value}` : value);
    return Object.fromEntries(Object.entries(row).map(([name, value]) => [name, guard(value)]));
  });
  return { text: new data.constructor(guarded).csv(), type: "text/csv" };
}

async function send(destination, { text, type }) {
  if (destination === "jatos") {
    await new Promise((resolve, reject) => {
      setTimeout(reject, SAVE_TIMEOUT_MS);
      window.jatos.submitResultData(text).then(resolve, reject);
    });
    return;
  }
  const response = await fetch(destination, {
    method: "POST",
    headers: { "Content-Type": type },
    body: text,
    // A browser follows a redirect without the results, and that page would answer "OK".
    redirect: "error",
    signal: AbortSignal.timeout(SAVE_TIMEOUT_MS),
  });
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
}

/* onSafe() is called once the results are saved or downloaded. */
async function saveResults(display, design, results, fileName, onSafe) {
  const show = (heading, text, ...controls) => {
    const message = element("div", { class: "text" }, element("h1", {}, heading), element("p", {}, text));
    display.replaceChildren(message, actions(...controls));
  };
  const completion = () =>
    design.completion_url
      ? [element("a", { class: "action primary", href: design.completion_url }, "Complete the study")]
      : [];

  if (design.save_to) {
    show("Saving your answers", "Please keep this page open.");
    try {
      await send(design.save_to, results);
      onSafe();
      // JATOS counts a run as finished only once it is told so.
      const end = () =>
        design.completion_url ? window.jatos.endStudyAndRedirect(design.completion_url) : window.jatos.endStudy();
      const controls = design.save_to === "jatos" ? [button("Complete the study", end)] : completion();
      show("Thank you", "Your answers have been saved.", ...controls);
      return;
    } catch (error) {
      console.error(error);
    }
  }

  const href = URL.createObjectURL(new Blob([results.text], { type: results.type }));
  const download = element("a", { class: "action primary", href, download: fileName }, "Download my answers");
  const onDownload = () => {
    onSafe();
    download.after(...completion());
  };
  download.addEventListener("click", onDownload, { once: true });
  const request = "Please download them and send the file to the researcher.";
  if (design.save_to) {
    const retry = button("Try again", () => saveResults(display, design, results, fileName, onSafe), "secondary");
    show("Your answers could not be saved", request, retry, download);
  } else {
    show("Thank you for your answers", request, download);
  }
}

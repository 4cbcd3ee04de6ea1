/* The last screen. It says "saved" only once that is confirmed, and always leads to the completion link. */
"use strict";

// After this long, someone whose answers are still on their way is offered the other ways out.
const PATIENCE_MS = 12000;

function downloadLink(records, name, label) {
  const { text, type } = serialise(records, DESIGN.format);
  const href = URL.createObjectURL(new Blob([text], { type }));
  return element("a", { class: "action primary", href, download: `${name}.${DESIGN.format}` }, label);
}

function showEnding(design, session, outbox) {
  let waitedLong = false;
  let closing = false;
  const link = design.completion_url && element("a", { class: "action primary", href: design.completion_url }, "Complete the study");
  const download = downloadLink(session.records, `answers-${session.state.id}`, "Download my answers");
  download.addEventListener("click", () => {
    session.update({ downloaded: true });
    setTimeout(render);
  });
  const retry = button("Try again", () => outbox.sendNow(), "secondary");
  const request = `Please download them, and send the file to ${design.contact ?? "the researcher who invited you"}.`;

  const view = () => {
    if (!outbox) return ["Thank you for your answers", request, [download, session.state.downloaded && link]];
    if (session.isSaved) return ["Thank you", "Your answers have been saved.", [!closing && link]];
    if (outbox.failures > 0) {
      return ["Your answers could not be saved yet", `This page keeps trying. ${request}`, [retry, download, link]];
    }
    const slow = "This is taking a while. If you can't wait, download them and send the file to";
    return waitedLong
      ? ["Saving your answers", `${slow} ${design.contact ?? "the researcher who invited you"}.`, [download, link]]
      : ["Saving your answers", "Please keep this page open.", []];
  };
  const render = () => {
    // JATOS must be told that the run is over, and only once. The link does not depend on its answer.
    if (session.isSaved && outbox?.destination.close && !session.state.closed) {
      session.update({ closed: true });
      closing = true;
      outbox.destination.close().catch(console.warn).then(() => {
        closing = false;
        render();
      });
    }
    const [heading, explanation, controls] = view();
    document.body.replaceChildren(element("main", {}, message(heading, explanation, markdown(design.debriefing)), actions(...controls)));
  };
  setTimeout(() => {
    waitedLong = true;
    if (outbox && !session.isSaved) render();
  }, PATIENCE_MS);
  if (outbox) Object.assign(outbox, { onChange: render, failures: 0 }).sendNow();
  render();
}

/* Takes a visitor from consent to the last screen. */
"use strict";

function circumstances() {
  return {
    clock: new Date().toISOString(),
    screen_width: window.screen.width,
    screen_height: window.screen.height,
    window_width: window.innerWidth,
    window_height: window.innerHeight,
  };
}

function guardSession(session, outbox) {
  // A phone may give no later sign. But a glance at another tab is not worth one of few saves.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden && outbox && !outbox.destination.fewSaves) outbox.sendParting();
  });
  window.addEventListener("pagehide", () => {
    if (!outbox || session.isRetired) return;
    outbox.sendParting();
    if (!session.state.ended) outbox.place.report("left");
  });
  window.addEventListener("online", () => outbox?.sendNow());
  window.addEventListener("pageshow", (event) => event.persisted && window.location.reload());
  window.addEventListener("beforeunload", (event) => {
    const isSafe = session.isSaved || session.state.downloaded || (storage.works && !session.state.ended);
    if (!isSafe) event.preventDefault();
  });
  window.addEventListener("storage", (event) => {
    if (event.key !== storage.fullKey(session.key) || !(JSON.parse(event.newValue)?.count > session.state.count)) return;
    session.retire();
    showMessage("This study is now open in another tab", "Please go on there, or reload this page to go on here.");
  });
}

/* A refusal is a session of one record, which says nothing of whose it is. */
function showRefusal(visitor, destination) {
  let kept = "Nothing was recorded.";
  if (destination) {
    const refusal = Session.create();
    refusal.end("declined");
    new Outbox(refusal, destination).send();
    kept = visitor.run
      ? "This page saves only that you declined. The study's server also notes that your link was opened."
      : "We count how many people decline, and save nothing else about you.";
  }
  const isFromProlific = "PROLIFIC_PID" in visitor.query;
  const advice = isFromProlific ? "Please return your submission on Prolific." : "You can close this page.";
  showMessage("You have chosen not to take part", `${kept} ${advice}`);
}

async function takePlace(visitor, session, destination) {
  if (session.find("assignment")) return;
  const place = new Place(session, destination);
  if (visitor.isPilot) {
    place.record(visitor.query.pilot_cell - 1, "address");
  } else if (DESIGN.cells.length > 1) {
    showMessage(null, "One moment, please.");
    await place.take();
  }
}

/* A session ends on the version on which it began. That script puts its parts and cells in place of the latest. */
async function loadVersion(version) {
  if (version === DESIGN.stimulus_version) return;
  await new Promise((resolve, reject) => {
    const script = element("script", { src: `versions/${version}.js` });
    script.addEventListener("load", resolve);
    script.addEventListener("error", reject);
    document.head.append(script);
  });
}

/* For the researcher, at a computer that was offline or has no destination. */
function showUnsent() {
  const records = Session.unsent().flatMap((session) => session.records);
  if (records.length === 0) return showMessage("No answers are waiting on this device");
  const download = downloadLink(records, `answers-unsent-${Date.now()}`, "Download them");
  return showMessage("Some answers are waiting on this device", "Put the file with the study's other results.", download);
}

async function runSession(visitor, session, destination) {
  const outbox = destination && new Outbox(session, destination);
  session.onRecord = () => {
    outbox?.send();
    if (!session.state.ended && session.state.open) outbox?.place.report("active");
  };
  outbox?.send();
  guardSession(session, outbox);
  if (!session.state.ended) {
    await takePlace(visitor, session, destination);
    if (!session.isRetired) await runScreens(DESIGN, session);
    if (session.isRetired) return;
    session.end("end", { clock: new Date().toISOString() });
  }
  showEnding(DESIGN, session, outbox);
}

async function runStudy(visitor) {
  if ("unsent" in visitor.query) return showUnsent();
  const cells = DESIGN.cells.length;
  if (visitor.isPilot && !(visitor.query.pilot_cell - 1 in DESIGN.cells)) {
    return showMessage("There is no such cell", `In the address, pilot_cell must be a number from 1 to ${cells}.`);
  }
  const destination = DESIGN.destination && DESTINATIONS[DESIGN.destination.kind](DESIGN.destination, DESIGN.format);
  let session = await visitor.ownSession();
  for (const other of destination ? Session.unsent() : []) {
    if (other.state.id !== session?.state.id) new Outbox(other, destination, true).send();
  }
  if (!session) {
    await waitForRoom(DESIGN.parts);
    if (DESIGN.consent && !(await asksConsent(DESIGN.consent))) return showRefusal(visitor, destination);
    session = visitor.sessionBegunElsewhere();
  }
  if (session && !session.state.ended) {
    await loadVersion(session.state.version);
    session.log("resume", circumstances());
  }
  return runSession(visitor, session ?? visitor.newSession(circumstances()), destination);
}

function showFailure(error) {
  console.error(error);
  const whom = typeof DESIGN === "undefined" ? null : DESIGN.contact;
  const advice = `Check your connection and reload this page. If that does not help, tell ${whom ?? "the researcher"}.`;
  showMessage("The study could not load", advice);
}

/* JATOS calls back even if it could not start, and then has no address to give. */
async function start() {
  document.title = DESIGN.title;
  if (DESIGN.destination?.kind !== "jatos") {
    return runStudy(new Visitor(Object.fromEntries(new URLSearchParams(window.location.search))));
  }
  const { jatos } = window;
  await new Promise((resolve) => jatos.onLoad(resolve));
  if (!jatos.urlQueryParameters) throw new Error("JATOS did not start.");
  return runStudy(new Visitor(jatos.urlQueryParameters, String(jatos.studyResultId)));
}

start().catch(showFailure);

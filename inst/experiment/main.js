/* Finds or starts the visitor's session, and takes it from consent to the last screen. */
"use strict";

function showMessage(heading, text, ...controls) {
  document.body.replaceChildren(element("main", {}, message(heading, text), actions(...controls)));
}

/* Someone with an id always has one session. Without ids, a new tab may be the next person at a lab's computer. */
async function earlierSession(pointer, participant) {
  const inThisTab = Session.stored(storage.read(pointer, "sessionStorage"));
  const latest = Session.stored(storage.read(pointer));
  if (participant || inThisTab) return inThisTab ?? latest;
  if (!latest || latest.isSaved || latest.state.downloaded) return null;
  return new Promise((resolve) => {
    const resume = button("Continue", () => resolve(latest));
    const afresh = button("I am someone else", () => resolve(null), "secondary");
    showMessage("Welcome back", "This study was begun on this device. Is that you?", afresh, resume);
  });
}

/* The destination counts people, so that cells fill evenly. If it can't be reached, chance decides. */
async function assignment(design, session, destination, query) {
  const cells = design.cells.length;
  const described = (cell, by) => {
    const { condition, order, list } = design.cells[cell];
    return { cell, condition, order: order + 1, list: list + 1, assigned_by: by };
  };
  if (query.pilot_cell - 1 in design.cells) return described(query.pilot_cell - 1, "address");
  const giveUp = performance.now() + 10000;
  for (let tries = 0; destination && tries < 8 && performance.now() < giveUp; tries++) {
    const cell = await destination.assign(session, cells).catch(console.warn);
    if (Number.isInteger(cell) && cell in design.cells) return described(cell, "count");
    await pause(100 + 300 * Math.random());
  }
  return described(crypto.getRandomValues(new Uint32Array(1))[0] % cells, "chance");
}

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
  document.addEventListener("visibilitychange", () => document.hidden && outbox?.sendLast());
  window.addEventListener("online", () => outbox?.sendNow());
  window.addEventListener("pageshow", (event) => event.persisted && window.location.reload());
  window.addEventListener("beforeunload", (event) => {
    const isSafe = session.isSaved || session.state.downloaded || (storage.works && !session.state.ended);
    if (!isSafe) event.preventDefault();
  });
  // Two tabs would write different answers under the same numbers, so the older one stops.
  window.addEventListener("storage", (event) => {
    if (event.key !== session.key || !(JSON.parse(event.newValue)?.count > session.state.count)) return;
    session.log = session.update = () => {};
    showMessage("This study is now open in another tab", "Please go on there, or reload this page to go on here.");
  });
}

async function runStudy(design, query) {
  const { kind, interval } = design.destination ?? {};
  const destination = kind && DESTINATIONS[kind](design.destination, design.format);
  const participant = query.PROLIFIC_PID?.trim() || query.participant?.trim() || "";
  const pointer = `funclearn:study:${design.id}:${query.pilot_cell ?? ""}:${participant}`;
  const previous = Session.stored(storage.read(pointer));
  let session = await earlierSession(pointer, participant);
  if (session) {
    if (!session.state.ended) session.log("resume", { next_screen: session.state.screen, ...circumstances() });
  } else {
    // Whoever was here before may have left answers that were never sent.
    if (previous && destination && kind !== "jatos") new Outbox(previous, destination, 0).send();
    const arrival = circumstances();
    // Nothing is kept or sent before this.
    if (design.consent && !(await asksConsent(design.consent))) {
      return showMessage("You have chosen not to take part", "Nothing was recorded. You can close this page.");
    }
    session = Session.create(participant);
    session.log("start", { ...arrival, prolific_study: query.STUDY_ID, prolific_session: query.SESSION_ID });
  }
  for (const area of ["localStorage", "sessionStorage"]) storage.write(pointer, session.state.id, area);
  const outbox = destination && new Outbox(session, destination, interval);
  session.onRecord = () => outbox?.send();
  session.onRecord();
  guardSession(session, outbox);

  if (!session.state.ended) {
    if (design.cells.length > 1 && !session.find("assignment")) {
      showMessage(null, "One moment, please.");
      session.log("assignment", await assignment(design, session, destination, query));
    }
    await runScreens(design, session);
    session.log("end", { clock: new Date().toISOString() });
    session.update({ ended: true });
  }
  showEnding(design, session, outbox);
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
    return runStudy(DESIGN, Object.fromEntries(new URLSearchParams(window.location.search)));
  }
  await new Promise((resolve) => window.jatos.onLoad(resolve));
  if (!window.jatos.urlQueryParameters) throw new Error("JATOS did not start.");
  return runStudy(DESIGN, window.jatos.urlQueryParameters);
}

start().catch(showFailure);

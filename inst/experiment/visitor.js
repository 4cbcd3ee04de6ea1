/* Who has opened the page, and which session is theirs. docs/identity.md has the rules. */
"use strict";

/* 16 hexadecimal digits that stand for someone in this study, wherever others could read them. */
function pseudonym(text) {
  const digits = (hash) => {
    for (const byte of new TextEncoder().encode(`${DESIGN.id}:${text}:end`)) {
      hash = Math.imul(hash ^ byte, 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    return (hash >>> 0).toString(16).padStart(8, "0");
  };
  return digits(1) + digits(0x5bd1e995);
}

/* A platform that fails to fill in its link leaves the placeholder, which would be the same for everyone. */
function usableId(text) {
  const id = text?.trim();
  return id && !/[{}]|^%.*%$|^(undefined|null)$/.test(id) ? id : null;
}

class Visitor {
  /* `query` has the address's parameters, and `run` is JATOS's id of this run. */
  constructor(query, run) {
    this.query = query;
    this.run = run;
    this.id = usableId(query.PROLIFIC_PID) ?? usableId(query.participant);
    this.isPilot = query.pilot_cell !== undefined;
    this.key = `visitor:${pseudonym(JSON.stringify([this.id, query.pilot_cell, run]))}`;
  }

  latestSession() {
    return Session.stored(storage.read(this.key));
  }

  /* Without an id, only the visitor can say whether the latest session is theirs. A pilot may want to start again. */
  async ownSession() {
    const latest = this.latestSession();
    if (!latest || (this.id && !this.isPilot)) return latest;
    const isTheirs = await new Promise((resolve) => {
      const same = button("That was me", () => resolve(true), "secondary");
      const other = button("I am someone else", () => resolve(false), "secondary");
      const done = latest.state.ended ? "finished" : "begun";
      showMessage("Before you start", `Someone has ${done} this study on this device. Was that you?`, same, other);
    });
    // It may have gone on in another tab while this one waited.
    if (isTheirs) return Session.stored(latest.state.id);
    // Asked again after a reload, they might take the question to be about their own visit.
    storage.write(this.key, null);
    return null;
  }

  /* Another tab may have begun this person's session while this one showed the consent form. */
  sessionBegunElsewhere() {
    return this.id && !this.isPilot ? this.latestSession() : null;
  }

  newSession(circumstances) {
    const session = Session.create(this.id);
    session.log("start", {
      ...circumstances,
      study_id: DESIGN.id,
      jatos_run: this.run,
      prolific_study: usableId(this.query.STUDY_ID) ?? undefined,
      prolific_session: usableId(this.query.SESSION_ID) ?? undefined,
    });
    storage.write(this.key, session.state.id);
    return session;
  }
}

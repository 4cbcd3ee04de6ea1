/* Where results go. A destination has send(session), which resolves to the number of records that it has confirmed,
 * and assign(session, cells), which resolves to the number of the session's cell. Both reject if unsure. */
"use strict";

async function post(url, body, type, timeout) {
  const response = await fetch(url, {
    method: "POST",
    headers: { "Content-Type": type },
    body,
    // A browser follows a redirect without the results, and that page would answer "OK".
    redirect: "error",
    // A small request can outlive the page.
    keepalive: document.hidden && body.length < 20000,
    // A long one on a slow line needs longer.
    signal: AbortSignal.timeout(timeout + Math.ceil(body.length / 20)),
  });
  return { status: response.status, reply: await response.json() };
}

const DESTINATIONS = {
  /* serve_experiment(), or save.php. It is sent the whole session each time, and keeps the longest. */
  receiver({ url, timeout }, format) {
    const address = (query) => {
      const full = new URL(url, window.location.href);
      for (const [name, value] of Object.entries(query)) full.searchParams.set(name, value);
      return full;
    };
    return {
      async send({ state, records }) {
        const [count, { text, type }] = [records.length, serialise(records, format)];
        const { reply } = await post(address({ session: state.id, format }), text, type, timeout);
        if (reply.session !== state.id || !(reply.records >= count)) throw new Error("The save was not confirmed.");
        return count;
      },
      async assign({ state }, cells) {
        return (await post(address({ session: state.id, cells }), "{}", "application/json", timeout / 3)).reply.cell;
      },
    };
  },

  /* It takes a name only once, so each file has the records since the last that it confirmed. */
  datapipe({ url, experiment, timeout }, format) {
    const call = (path, fields, wait) =>
      post(`${url}${path}`, JSON.stringify({ experimentID: experiment, ...fields }), "application/json", wait);
    return {
      async send({ state, records }) {
        const [from, to] = [state.confirmed, records.length];
        const filename = `answers-${state.id}-${from}-${to}.${format}`;
        const { status, reply } = await call("data/", { filename, data: serialise(records.slice(from), format).text }, timeout);
        // The name says what the file holds, so one that exists is from a try whose reply was lost.
        if (![201, 202].includes(status) && !/^(OSF_)?FILE_EXISTS$/.test(reply.error)) throw new Error(reply.message);
        return to;
      },
      async assign(_, cells) {
        return (await call("condition/", {}, timeout / 3)).reply.condition % cells;
      },
    };
  },

  /* jatos.js retries by itself, so nothing here cuts it short. */
  jatos({ timeout }) {
    const { jatos } = window;
    const within = (promise) => Promise.race([promise, pause(timeout / 3).then(() => Promise.reject(new Error("Slow")))]);
    return {
      async send({ records }) {
        const count = records.length;
        await jatos.submitResultData(JSON.stringify(records));
        return count;
      },
      // A write is refused if someone else's came first. The caller then tries again, with their count.
      async assign(_, cells) {
        const count = jatos.batchSession.get("funclearn") ?? 0;
        await within(jatos.batchSession.set("funclearn", count + 1));
        return count % cells;
      },
      close: () => within((jatos.endStudyWithoutRedirect ?? jatos.endStudyAjax).call(jatos)),
    };
  },
};

function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/* Sends a session's records as they come, and keeps trying until they are confirmed. */
class Outbox {
  constructor(session, destination, interval) {
    Object.assign(this, { session, destination, interval, failures: 0, busy: false });
    this.onChange = () => {};
    this.hurry = () => {};
  }

  async send() {
    if (this.busy) return;
    this.busy = true;
    const { state } = this.session;
    while (state.confirmed < state.count) {
      try {
        this.session.confirm(await this.destination.send(this.session));
        this.failures = 0;
      } catch (error) {
        console.warn(error);
        this.failures += 1;
      }
      this.onChange();
      const rest = state.ended ? 0 : this.interval;
      const backOff = this.failures > 0 ? Math.min(500 * 2 ** this.failures, 30000) : 0;
      await Promise.race([pause(Math.max(rest, backOff)), new Promise((resolve) => (this.hurry = resolve))]);
    }
    this.busy = false;
  }

  sendNow() {
    this.hurry();
    this.send();
  }

  /* The page may be about to close, so this does not wait for a request that is under way. */
  sendLast() {
    const { session, destination } = this;
    if (session.state.confirmed >= session.state.count) return;
    destination.send(session).then((count) => session.confirm(count), console.warn).then(this.onChange);
  }
}

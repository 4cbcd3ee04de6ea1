/* Where results go. A destination has two methods, which reject if unsure:
 *   send(session, isLeaving)  resolves to the number of records that it has confirmed
 *   assign(request)           resolves to the person's cell, or to null if it can't count; see place.js
 * It `keepsPlaces` if it remembers them, and it has `fewSaves` if each save is costly. */
"use strict";

// A request that is no larger can outlive the page.
const PARTING_BYTES = 60000;

const bytesOf = (text) => new Blob([text]).size;

async function post(url, body, type, timeout, isLeaving) {
  const response = await fetch(url, {
    method: "POST",
    headers: { "Content-Type": type },
    body,
    // A browser follows a redirect without the results, and that page would answer "OK".
    redirect: "error",
    keepalive: Boolean(isLeaving) && bytesOf(body) <= PARTING_BYTES,
    // A long one on a slow line needs longer.
    signal: AbortSignal.timeout(timeout + Math.ceil(body.length / 20)),
  });
  return { status: response.status, reply: await response.json() };
}

function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/* serve_experiment(), or save.php. It is sent the whole session each time, and keeps the longest. */
function receiverDestination({ url, timeout }, format) {
  const address = (query) => {
    const full = new URL(url, window.location.href);
    for (const [name, value] of Object.entries({ ...query, study: DESIGN.id })) full.searchParams.set(name, value);
    return full;
  };
  return {
    keepsPlaces: true,
    async send({ state, records }, isLeaving) {
      const count = records.length;
      const { text, type } = serialise(records, format);
      const { reply } = await post(address({ session: state.id, format }), text, type, timeout, isLeaving);
      if (reply.session !== state.id || !(reply.records >= count)) throw new Error("The save was not confirmed.");
      return count;
    },
    async assign(request) {
      const { reply } = await post(address(request), "{}", "application/json", timeout / 3, request.status === "left");
      if (!Number.isInteger(reply.cell)) throw new Error("No cell was given.");
      return reply.cell;
    },
  };
}

/* It takes a name only once, and every file counts against the researcher's limit. */
function dataPipeDestination({ url, experiment, timeout }, format) {
  const MOST_COUNTED_CELLS = 12;
  const body = (fields) => JSON.stringify({ experimentID: experiment, ...fields });
  const file = ({ state, records, confirmed }, end) =>
    body({
      filename: `answers-${state.id}-${confirmed}-${end}.${format}`,
      data: serialise(records.slice(confirmed, end), format).text,
    });
  const nextNumber = async () => {
    const { reply } = await post(`${url}condition/`, body({}), "application/json", timeout / 3);
    return reply.condition;
  };
  return {
    fewSaves: true,
    async send(session, isLeaving) {
      let end = session.records.length;
      // Part of a finished session would only be one file more.
      const mustFit = isLeaving && !session.state.ended;
      while (mustFit && bytesOf(file(session, end)) > PARTING_BYTES) end -= Math.ceil((end - session.confirmed) / 10);
      const { status, reply } = await post(`${url}data/`, file(session, end), "application/json", timeout, isLeaving);
      // The name says what the file holds, so one that exists is from a try whose reply was lost.
      if (![201, 202].includes(status) && !/^(OSF_)?FILE_EXISTS$/.test(reply.error)) throw new Error(reply.message);
      return end;
    },
    /* Its counter goes round as many numbers as the researcher set there, which is 1 unless they changed it. One whole
     * turn shows whether those are our cells, and leaves it at the next person's number. */
    async assign({ cells }) {
      if (cells > MOST_COUNTED_CELLS) return null;
      const first = await nextNumber();
      for (let step = 1; step <= cells; step++) {
        if ((await nextNumber()) !== (first + step) % cells) return null;
      }
      return first;
    },
  };
}

/* jatos.js retries by itself, so nothing here cuts a save short. */
function jatosDestination({ timeout }) {
  const { jatos } = window;
  const within = (promise) => Promise.race([promise, pause(timeout / 3).then(() => Promise.reject(new Error("Slow")))]);
  return {
    keepsPlaces: true,
    /* Appending leaves alone what this run has sent for earlier visitors. */
    async send({ records, confirmed }) {
      const count = records.length;
      await jatos.appendResultData(JSON.stringify(records.slice(confirmed)));
      return count;
    },
    /* A write is refused if someone else's came first. The caller then tries again, and sees theirs. */
    async assign({ person, layout, cells, cell, status }) {
      const all = jatos.batchSession.getAll();
      const places = Object.keys(all).filter((name) => name.startsWith(`${layout}-`)).map((name) => all[name]);
      const name = `${layout}-${person}`;
      const own = cell ?? all[name]?.cell ?? emptiestCell(places, cells);
      if (all[name]?.status !== "finished") {
        await within(jatos.batchSession.set(name, { cell: own, status, heard: Date.now() }));
      }
      return own;
    },
    close: () => within((jatos.endStudyWithoutRedirect ?? jatos.endStudyAjax).call(jatos)),
  };
}

const DESTINATIONS = { receiver: receiverDestination, datapipe: dataPipeDestination, jatos: jatosDestination };

/* One person's run of the study: a list of records that only grows, kept in the browser as it does.
 * docs/formats.md describes them. */
"use strict";

const FORMAT_VERSION = 3;

class Session {
  /* state: the `id`, the `participant`, the study's `version`, the `count` of records, the screen that is `open` and its `draft`, and whether
   * it has `ended`. */
  constructor(state) {
    this.state = state;
    this.key = `session:${state.id}`;
    const stored = Array.from({ length: state.count }, (_, i) => storage.read(this.recordKey(i)));
    this.records = stored.filter(Boolean);
    // Another tab may send this session, so this number is kept apart from the state.
    this.confirmed = storage.read(`confirmed:${state.id}`) ?? 0;
    this.onRecord = () => {};
  }

  static stored(id) {
    const state = storage.read(`session:${id}`);
    return state && new Session(state);
  }

  /* Those of this browser that have records which the destination has not confirmed. */
  static unsent() {
    const isBehind = (id) => storage.read(`session:${id}`)?.count > (storage.read(`confirmed:${id}`) ?? 0);
    return storage.list("session:").filter(isBehind).map(Session.stored);
  }

  static create(participant) {
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    const id = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    return new Session({ id, participant: participant ?? `anonymous-${id}`, version: DESIGN.stimulus_version, count: 0 });
  }

  recordKey(index) {
    return `record:${this.state.id}:${index}`;
  }

  update(changes) {
    storage.write(this.key, Object.assign(this.state, changes));
  }

  log(task, fields = {}) {
    const { id, participant, count } = this.state;
    const record = { funclearn_format: FORMAT_VERSION, session: id, participant, trial_index: count, task };
    this.records.push(Object.assign(record, { trial_type: `funclearn-${task}` }, fields));
    storage.write(this.recordKey(count), record);
    // A state that counts a record which was not stored could not be resumed.
    if (storage.works) this.update({ count: count + 1 });
    else this.forget(count + 1);
    this.onRecord();
  }

  /* Adds the last record. */
  end(task, fields) {
    this.state.ended = true;
    this.log(task, fields);
  }

  forget(count) {
    this.state.count = count;
    this.update = (changes) => Object.assign(this.state, changes);
    storage.write(this.key, null);
  }

  /* Another tab has taken over, and would write different answers under the same numbers. */
  retire() {
    this.isRetired = true;
    this.log = this.update = () => {};
  }

  find(task) {
    return this.records.find((record) => record.task === task);
  }

  get isSaved() {
    return Boolean(this.state.ended) && this.confirmed >= this.state.count;
  }

  /* Answers that are safe elsewhere should not stay on a shared computer, and nor should whose they were. */
  confirm(count) {
    const key = `confirmed:${this.state.id}`;
    this.confirmed = Math.max(count, this.confirmed, storage.read(key) ?? 0);
    storage.write(key, this.confirmed);
    if (!this.isSaved) return;
    this.update({ participant: null });
    for (let i = 0; i < this.state.count; i++) storage.write(this.recordKey(i), null);
  }
}

function serialise(records, format) {
  if (format === "json") return { text: JSON.stringify(records), type: "application/json" };
  const columns = [...new Set(records.flatMap(Object.keys))];
  const cell = (value) => {
    if (value === null || value === undefined) return "";
    // An apostrophe keeps a spreadsheet from running text as a formula. read_responses() takes it off.
    const text = typeof value === "string" ? value.replace(/^(?=[=+\-@\t\r'])/, "'") : JSON.stringify(value);
    return `"${text.replaceAll('"', '""')}"`;
  };
  const rows = [columns, ...records.map((record) => columns.map((name) => record[name]))];
  return { text: rows.map((row) => `${row.map(cell).join(",")}\r\n`).join(""), type: "text/csv" };
}

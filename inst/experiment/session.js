/* One person's run of the study: a list of records that only grows, kept in the browser as it does.
 * docs/formats.md describes them. */
"use strict";

const FORMAT_VERSION = 2;

/* A browser may refuse storage, or run out of it. The study then goes on, and warns before it is left. */
const storage = {
  works: true,
  read(key, area = "localStorage") {
    try {
      return JSON.parse(window[area].getItem(key));
    } catch {
      return null;
    }
  },
  write(key, value, area = "localStorage") {
    try {
      if (value === null) window[area].removeItem(key);
      else window[area].setItem(key, JSON.stringify(value));
    } catch {
      this.works = false;
    }
  },
};

class Session {
  /* state: the `id`, the `participant`, the next `screen`, the `count` of records, how many are `confirmed` as saved,
   * and whether it has `ended`. */
  constructor(state) {
    this.state = state;
    this.key = Session.keyOf(state.id);
    const stored = Array.from({ length: state.count }, (_, i) => storage.read(`${this.key}:${i}`));
    this.records = stored.filter(Boolean);
    this.onRecord = () => {};
  }

  static keyOf(id) {
    return `funclearn:session:${id}`;
  }

  static stored(id) {
    const state = storage.read(Session.keyOf(id));
    return state && new Session(state);
  }

  static create(participant) {
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    const id = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    return new Session({ id, participant: participant || `anonymous-${id}`, screen: 0, count: 0, confirmed: 0 });
  }

  update(changes) {
    storage.write(this.key, Object.assign(this.state, changes));
  }

  log(task, fields = {}) {
    const { id, participant, count } = this.state;
    const record = { funclearn_format: FORMAT_VERSION, session: id, participant, trial_index: count, task };
    this.records.push(Object.assign(record, { trial_type: `funclearn-${task}` }, fields));
    storage.write(`${this.key}:${count}`, record);
    // A state that counts a record which was not stored could not be resumed.
    if (storage.works) this.update({ count: count + 1 });
    else this.forget(count + 1);
    this.onRecord();
  }

  forget(count) {
    this.state.count = count;
    this.update = (changes) => Object.assign(this.state, changes);
    storage.write(this.key, null);
  }

  find(task) {
    return this.records.find((record) => record.task === task);
  }

  get isSaved() {
    return Boolean(this.state.ended) && this.state.confirmed >= this.state.count;
  }

  /* Answers that are safe elsewhere should not stay on a shared computer. */
  confirm(count) {
    this.update({ confirmed: Math.max(count, this.state.confirmed) });
    if (this.isSaved) for (let i = 0; i < this.state.count; i++) storage.write(`${this.key}:${i}`, null);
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

/* What the browser keeps. Every key starts with the study's id, so two studies at one address share nothing. */
"use strict";

/* A browser may refuse storage, or run out of it. The study then goes on, and warns before it is left. */
const storage = {
  works: true,

  fullKey: (key) => `funclearn:${DESIGN.id}:${key}`,

  read(key) {
    try {
      return JSON.parse(localStorage.getItem(this.fullKey(key)));
    } catch {
      return null;
    }
  },

  write(key, value) {
    try {
      if (value === null) localStorage.removeItem(this.fullKey(key));
      else localStorage.setItem(this.fullKey(key), JSON.stringify(value));
    } catch {
      this.works = false;
    }
  },

  /* The rest of each key that has this start. */
  list(start) {
    const prefix = this.fullKey(start);
    try {
      return Object.keys(localStorage).filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
    } catch {
      return [];
    }
  },
};

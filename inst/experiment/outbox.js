/* Sends a session's records, and keeps trying until they are confirmed. */
"use strict";

class Outbox {
  /* A session that `isLeftOver` is an earlier visitor's, so nothing more will be added to it here. */
  constructor(session, destination, isLeftOver = false) {
    Object.assign(this, { session, destination, isLeftOver, failures: 0, busy: false });
    this.place = new Place(session, destination);
    this.partingCount = session.state.count;
    this.onChange = () => {};
    this.hurry = () => {};
  }

  get isComplete() {
    return this.isLeftOver || Boolean(this.session.state.ended);
  }

  get isDue() {
    const { session, destination } = this;
    return session.confirmed < session.state.count && (this.isComplete || !destination.fewSaves);
  }

  async deliver(isLeaving) {
    const { session } = this;
    const count = await this.destination.send(session, isLeaving);
    if (session.state.ended && count === session.state.count) await this.place.report("finished");
    session.confirm(count);
  }

  async send() {
    if (this.busy) return;
    this.busy = true;
    while (this.isDue) {
      try {
        await this.deliver(false);
        this.failures = 0;
      } catch (error) {
        console.warn(error);
        this.failures += 1;
      }
      this.onChange();
      const rest = this.isComplete ? 0 : DESIGN.destination.interval;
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
  sendParting() {
    const { records, confirmed } = this.session;
    const unsent = records.slice(Math.max(confirmed, this.partingCount));
    if (unsent.every((record) => record.task === "resume")) return;
    this.partingCount = records.length;
    this.deliver(true).catch(console.warn).then(this.onChange);
  }
}

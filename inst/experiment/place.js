/* A person's place in one of the study's cells. The destination keeps the places, and is told whether each is still in
 * use, so that it can give out again those that were left. docs/identity.md has the rules. */
"use strict";

const REPORT_EVERY_MS = 60000;
// A place of which nothing has been heard for so long was left.
const PLACE_HELD_MS = 600000;

/* `places` each have a `cell`, a `status` and the time when they were last `heard` of. R's server and save.php choose
 * in the same way. */
function emptiestCell(places, cells) {
  const counts = Array.from({ length: cells }, () => ({ held: 0, given: 0 }));
  for (const { cell, status, heard } of places.filter((place) => place.cell in counts)) {
    counts[cell].given += 1;
    if (status === "finished" || (status === "active" && Date.now() - heard < PLACE_HELD_MS)) counts[cell].held += 1;
  }
  const isEmptier = (a, b) => (a.held - b.held || a.given - b.given) < 0;
  return counts.reduce((best, own, cell) => (isEmptier(own, counts[best]) ? cell : best), 0);
}

/* What an attempt gives, or undefined if it keeps failing. */
async function persistently(attempt, milliseconds) {
  const giveUp = performance.now() + milliseconds;
  for (let tries = 0; tries < 12 && performance.now() < giveUp; tries++) {
    try {
      return await attempt();
    } catch (error) {
      console.warn(error);
      await pause(100 + 300 * Math.random());
    }
  }
  return undefined;
}

class Place {
  constructor(session, destination) {
    Object.assign(this, { session, destination, reported: -Infinity });
    this.person = pseudonym(session.state.participant);
  }

  request(fields) {
    // Cells are known by number, so those of another `layout` are counted apart.
    const layout = pseudonym(JSON.stringify(DESIGN.cells));
    return { session: this.session.state.id, person: this.person, layout, cells: DESIGN.cells.length, ...fields };
  }

  record(cell, by) {
    const { condition, order, list } = DESIGN.cells[cell];
    const { layout, cells } = this.request();
    this.session.log("assignment", { layout, cells, cell, condition, order: order + 1, list: list + 1, assigned_by: by });
  }

  /* If the destination can't count, chance decides. It falls the same way for one id on any device. */
  async take() {
    const ask = () => this.destination?.assign(this.request({ status: "active" }));
    const cell = await persistently(ask, 10000);
    if (Number.isInteger(cell) && cell in DESIGN.cells) {
      this.record(cell, "count");
    } else {
      this.record(parseInt(this.person.slice(0, 8), 16) % DESIGN.cells.length, "chance");
    }
  }

  /* `status` is "active", "left" or "finished". */
  async report(status) {
    const assignment = this.session.find("assignment");
    if (!assignment || assignment.assigned_by === "address" || !this.destination?.keepsPlaces) return;
    const { layout, cells, cell } = assignment;
    if (status === "active" && performance.now() - this.reported < REPORT_EVERY_MS) return;
    this.reported = performance.now();
    await persistently(() => this.destination.assign(this.request({ status, layout, cells, cell })), 3000);
  }
}

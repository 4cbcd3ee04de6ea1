/* Things that people really do on a screen. Each scene returns what then happened, for the tests to judge. */
import { pause } from "./participant.js";

const answers = ({ page }) =>
  page.evaluate(() => Object.values(localStorage).map(JSON.parse).filter((record) => record.attention_check !== undefined));
const count = ({ page }, selector) => page.$$eval(selector, (nodes) => nodes.length);

async function begun(visit, plan) {
  const person = await visit(plan);
  await person.step();
  await person.look();
  return person;
}

export const SCENES = {
  async consent(visit) {
    const person = await visit();
    await person.look();
    await person.page.keyboard.press("Space");
    await pause(600);
    const scrolled = await person.page.evaluate(() => document.querySelector(".text").getBoundingClientRect().top < 0);
    const stayed = (await person.look()).kind === "consent";
    await person.submit("do not agree");
    return { scrolled, stayed, text: (await person.look()).text, stored: await person.page.evaluate("localStorage.length") };
  },

  async keys(visit) {
    const person = await begun(visit);
    const { keyboard, mouse } = person.page;
    const given = async () => (await answers(person)).length;
    for (const held of ["Control", "Alt", "Meta"]) {
      await keyboard.down(held);
      await keyboard.press("Digit1");
      await keyboard.up(held);
    }
    const modified = await given();
    const { x, y } = await person.centreOf(".option", 0);
    await mouse.click(x, y);
    await pause(450);
    await mouse.click(x, y);
    await person.look();
    const doubled = await given();
    await person.page.evaluate(() => document.dispatchEvent(new KeyboardEvent("keydown", { key: "\u00e9", code: "Digit2" })));
    return { modified, doubled, azerty: (await given()) - doubled };
  },

  async sizes(visit, plan) {
    const widths = {};
    for (const [name, viewport] of Object.entries(plan.viewports)) {
      const person = await begun(visit, { name: `six-${name}`, viewport, screenshots: plan.screenshots });
      await person.checkLayout();
      const isRefused = (await person.look()).text.includes("too small for this study");
      widths[name] = isRefused ? 0 : person.errors.length > 0 ? -1 : await person.page.$eval(".plot", (plot) => plot.clientWidth);
    }
    return { widths };
  },

  async drawing(visit) {
    const person = await begun(visit, { touch: true, viewport: [820, 1100] });
    await person.click([0.7, 0.9]);
    const stray = await count(person, ".answer");
    const { x, y } = await person.onScreen([0.9, 0.1]);
    const palm = await person.page.touchscreen.touchStart(x, y);
    const [from, to] = [await person.onScreen([0.3, 0.5]), await person.onScreen([1.01, 0.5])];
    const finger = await person.page.touchscreen.touchStart(from.x, from.y);
    await finger.move(to.x, to.y);
    await finger.end();
    await palm.end();
    await person.trace([[0.6, 0.2], [0.9, 0.2]]);
    await person.press("Undo");
    await person.trace([[0.9, 0.9], [0.95, 1.1], [1.01, 1.1]]);
    await person.submit();
    return { stray, drawn: (await answers(person))[0] };
  },

  async teaching(visit) {
    const person = await begun(visit);
    const tried = async (shares, options) => {
      await person.click(shares, options);
      return { dots: await count(person, ".answer"), says: await person.page.$eval(".hint", (node) => node.textContent) };
    };
    const [known] = await person.read(".known");
    const open = await person.read(".open");
    const report = { outside: await tried([0.97, 0.5]), known: await tried(known), twice: await tried(open[0], { count: 2 }) };
    await pause(600);
    return { ...report, again: await tried(open[0]) };
  },

  async tabs(visit) {
    const first = await begun(visit);
    await first.step();
    const second = await visit({}, first.context);
    const asked = (await second.look()).text;
    await second.press("That was me");
    await second.look();
    const stopped = await first.page.evaluate(() => document.body.innerText);
    const third = await visit({}, first.context);
    await third.look();
    await third.press("someone else");
    const afresh = (await third.look()).kind;
    const researcher = await visit({ query: { unsent: "" } }, first.context);
    const waiting = await researcher.page.$eval("a[download]", async (link) => (await fetch(link.href)).json());
    return { asked, stopped, afresh, kept: waiting.filter((record) => record.task === "choice").length };
  },

  async steepTeaching(visit) {
    const person = await begun(visit);
    const rings = await person.read(".open");
    const aims = [rings[31], rings[63], rings[94]];
    // Within each ring, but nearer in x to its neighbour.
    for (const ring of aims) {
      const { x, y } = await person.onScreen(ring);
      await person.point({ x: x + 3.5, y });
    }
    return { aims, placed: await person.read(".answer") };
  },

  async pages(visit) {
    const person = await visit({ query: { participant: "a" } });
    const reloaded = () => person.page.reload().then(() => person.look());
    await person.look();
    await person.point(await person.centreOf(".jspsych-btn", "Next"), { count: 2, delay: 40 });
    const texts = [(await person.look()).text, (await reloaded()).text];
    await person.step();
    await person.step();
    await person.look();
    await person.page.click("input[value='3']");
    await person.page.type("textarea", "half a thought");
    await reloaded();
    await person.submit();
    await person.look();
    const records = await person.page.evaluate(() => Object.values(localStorage).map(JSON.parse));
    return { texts, answers: records.find((record) => record.answers).answers };
  },

  async search(visit, { screenshots, viewport, name }) {
    const person = await begun(visit, { name, viewport });
    for (const across of [0.1, 0.5, 0.9, 0.3]) await person.click([across, 0.5]);
    await pause(300);
    await person.click([0.3, 0.5]);
    Object.assign(person.plan, { screenshots });
    await person.photograph("revealed");
    const values = await person.page.$$eval(".value", (nodes) => nodes.map((node) => node.textContent));
    return { values, text: (await person.look()).text, picks: (await answers(person)).length, said: person.instructions };
  },

  /* It gives any true value that it can see at the place that is asked about, and otherwise drags past the scale's end. */
  async copier(visit, { screenshots, viewport, name }) {
    const person = await begun(visit, { name, viewport, screenshots });
    const report = { copied: 0, questions: [], notices: [] };
    for (let screen = await person.look(); screen.kind !== "message"; screen = await person.look()) {
      if (screen.kind === "explanation") report.notices.push(report.questions.length);
      if (screen.kind !== "prediction" || screen.text.includes("true value, in blue")) {
        await person.step();
        continue;
      }
      report.questions.push(screen.question);
      const [[asked] = []] = await person.read("polyline.guide");
      const shown = (await person.read("circle.given")).find(([x]) => Math.abs(x - asked) < 1e-6);
      if (shown) report.copied += 1;
      await person.trace([[0.5, 0.5], shown ?? [1.02, 1.02]]);
      await person.press("Continue");
      await person.page.waitForFunction(() => !document.querySelector(".answer") || document.querySelector(".truth"));
    }
    return { ...report, answers: (await answers(person)).sort((a, b) => a.trial_index - b.trial_index) };
  },

  async oneKey(visit) {
    const person = await begun(visit);
    while ((await person.look()).kind === "choice") {
      await person.leave();
      await person.page.keyboard.press("Digit1");
      await person.page.waitForFunction(() => !document.querySelector(".answered"), { polling: 30 });
    }
    return { passed: (await answers(person)).filter((record) => record.attention_check).map((record) => record.passed) };
  },

  /* The receiver is on another port, and so at another origin than the page. */
  async receiver(visit, { address }) {
    const { page } = await visit();
    return page.evaluate(async (url) => {
      const session = "a".repeat(32);
      const post = (query, body) =>
        fetch(`${url}?session=${session}&${query}`, { method: "POST", body, headers: { "Content-Type": "application/json" } });
      const whole = JSON.stringify([{ session, x: [1] }]);
      const statuses = [(await post("format=json", whole)).status, (await post("format=json", whole.slice(0, -2))).status];
      const cells = [];
      for (let person = 1; person <= 12; person++) {
        const place = (status) => post(`cells=2&person=${String(person).padStart(16, "0")}&status=${status}`, "{}");
        cells.push((await (await place("active")).json()).cell);
        await place([1, 3, 5, 7].includes(person) ? "left" : "finished");
      }
      return { statuses, cells };
    }, address);
  },

  async start(visit, { query }) {
    return { text: (await (await visit({ query })).look()).text };
  },
};

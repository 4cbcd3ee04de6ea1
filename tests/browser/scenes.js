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
      const isCramped = (await count(person, ".cramped")) > 0;
      widths[name] = isCramped ? 0 : person.errors.length > 0 ? -1 : await person.page.$eval(".plot", (plot) => plot.clientWidth);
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
    await second.press("Continue");
    await second.look();
    const stopped = await first.page.evaluate(() => document.body.innerText);
    const third = await visit({}, first.context);
    await third.look();
    await third.press("someone else");
    return { asked, stopped, afresh: (await third.look()).kind, kept: (await answers(third)).length };
  },

  async start(visit) {
    return { text: (await (await visit()).look()).text };
  },
};

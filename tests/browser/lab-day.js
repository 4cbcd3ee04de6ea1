/* A lab's day: 30 people who share computers, change devices, leave and come back, through an outage and a rewrite. Each
 * writes in a ledger what they did, from what was on their screens, and so what an analysis should make of them.
 *
 * The study has consent, a page that names the condition, a comprehension question with two attempts, and a block of
 * two choices with an attention check. */
import fs from "node:fs";
import { pause } from "./participant.js";

const SAVED = /have been saved/;

export async function labDay(visit, plan, host, browser) {
  const ledger = [];
  const problems = [];
  let runs = 0;
  const computer = () => browser.createBrowserContext();
  const expect = (holds, what) => holds || problems.push(what);

  /* Each opening of the link is a new run on JATOS, unless it is the `run` of an earlier tab. */
  const open = (who, context, traits = {}) => {
    const query = { run: traits.run ?? ++runs, ...(who.id && { participant: who.id }) };
    return visit({ seed: who.number + runs, understands: true, ...traits, query }, context);
  };
  const until = async (tab, isThere) => {
    for (;;) {
      const screen = await tab.look();
      if (isThere(screen, tab)) return screen;
      if (await tab.step()) throw new Error(`Stuck at: ${screen.text}`);
    }
  };
  const afterAnswers = (count) => (_, tab) => tab.answers.length >= count;
  const atBlock = (screen) => screen.kind === "explanation";
  const showing = (tab, pattern) =>
    tab.page.waitForFunction((source) => new RegExp(source).test(document.body.innerText), { polling: 50 }, pattern.source);
  const finish = async (tab, ending = SAVED) => {
    await until(tab, (screen) => screen.kind === "message");
    await showing(tab, ending);
  };
  const leave = async (tab) => {
    await pause(400);
    await tab.page.goto("about:blank");
    await tab.page.close();
    problems.push(...tab.errors);
  };
  const say = async (tab, answer) => {
    expect(/Was that you/.test((await tab.look()).text), "Someone without an id was not asked who they are.");
    await tab.press(answer);
    await tab.page.waitForFunction(() => !/Was that you/.test(document.body.innerText), { polling: 30 });
  };
  /* `tabs` are those of the run that should count. */
  const note = (who, isAnalysed, tabs, otherTabs = []) => {
    const conditions = [...tabs, ...otherTabs].flatMap((tab) => tab.instructions?.match(/prices|weather/g) ?? []);
    const answers = tabs.flatMap((tab) => tab.answers).map(({ trial, choice }) => `${trial}:${choice}`);
    ledger.push({ ...who, isAnalysed, conditions: [...new Set(conditions)], answers });
  };
  const arrive = async (who, context, traits) => {
    const tab = await open(who, context, traits);
    if (/Was that you/.test((await tab.look()).text)) await say(tab, "someone else");
    expect((await tab.look()).kind === "consent", `Person ${who.number} met another's session.`);
    return tab;
  };

  const STORIES = {
    async finishes(who, context) {
      const tab = await arrive(who, context);
      await finish(tab);
      await leave(tab);
      note(who, true, [tab]);
    },

    async leaves(who, context) {
      const tab = await arrive(who, context);
      await until(tab, afterAnswers(1));
      await leave(tab);
      note(who, false, [tab]);
    },

    async declines(who, context) {
      const tab = await arrive(who, context);
      await tab.submit("do not agree");
      await showing(tab, /only that you declined|count how many/);
      await leave(tab);
      ledger.push({ ...who, declined: true });
    },

    async reloads(who, context) {
      const tab = await arrive(who, context);
      await until(tab, afterAnswers(1));
      await tab.page.reload();
      if (!who.id) await say(tab, "That was me");
      await finish(tab);
      await leave(tab);
      note(who, true, [tab]);
    },

    async opensSecondTab(who, context) {
      const first = await arrive(who, context);
      await until(first, afterAnswers(1));
      const second = await open(who, context, first.plan.query);
      await finish(second);
      await showing(first, /another tab/);
      for (const tab of [first, second]) await leave(tab);
      note(who, true, [first, second]);
    },

    async changesDevice(who, context) {
      const phone = await arrive(who, await computer());
      await until(phone, afterAnswers(1));
      await leave(phone);
      const tab = await arrive(who, context);
      await finish(tab);
      await leave(tab);
      note(who, true, [tab], [phone]);
    },

    async failsAndRetries(who, context) {
      const first = await arrive(who, context, { understands: false });
      await until(first, atBlock);
      await leave(first);
      const second = await arrive(who, await computer());
      await finish(second);
      await leave(second);
      note(who, false, [second], [first]);
    },

    async retakes(who, context) {
      const tabs = [];
      for (const own of [context, await computer()]) {
        tabs.push(await arrive(who, own));
        await finish(tabs.at(-1));
        await leave(tabs.at(-1));
      }
      note(who, true, tabs.slice(0, 1), tabs.slice(1));
    },

    async missesCheck(who, context) {
      const tab = await arrive(who, context, { inattentive: true });
      await finish(tab);
      await leave(tab);
      note(who, false, [tab]);
    },
  };

  let arrived = 0;
  const newcomer = (hasId) => ({ number: ++arrived, id: hasId ? `p${arrived}` : null });
  const computers = await Promise.all(Array.from({ length: 5 }, computer));
  /* Each list is one computer's people, in turn. A star marks someone with no id. */
  const shift = (queues) =>
    Promise.all(
      queues.map(async (queue, i) => {
        await pause(500 * i);
        for (const story of queue) await STORIES[story.replace("*", "")](newcomer(!story.endsWith("*")), computers[i]);
      }),
    );

  await shift([
    ["leaves*", "finishes*", "declines*", "reloads*"],
    ["changesDevice", "declines", "leaves"],
    ["failsAndRetries", "missesCheck*"],
    ["retakes", "leaves"],
    ["opensSecondTab", "reloads", "finishes*"],
  ]);

  // Five people are midway when the study is rewritten. Then the server goes down, and they finish and go home.
  const midway = await Promise.all(
    computers.map(async (context, i) => {
      const who = { ...newcomer(i % 2 === 0), isMidway: true };
      await pause(500 * i);
      const tab = await arrive(who, context);
      await until(tab, afterAnswers(1));
      return { who, tab };
    }),
  );
  fs.cpSync(plan.rewritten, plan.dir, { recursive: true });
  for (const { who, tab } of midway.slice(0, 3)) {
    await tab.page.reload();
    if (!who.id) await say(tab, "That was me");
  }
  host.cut = true;
  await Promise.all(
    midway.map(async ({ who, tab }) => {
      await finish(tab, /could not be saved/);
      await leave(tab);
      note(who, true, [tab]);
    }),
  );
  await pause(500);
  host.cut = false;

  await shift([
    ["finishes*", "leaves", "finishes"],
    ["finishes", "reloads*"],
    ["declines", "changesDevice"],
    ["leaves*", "finishes*"],
    ["finishes", "finishes"],
  ]);
  return { ledger, problems };
}

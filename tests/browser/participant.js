/* Plays one participant in headless Chromium: node participant.js plan.json
 *
 * It serves the experiment's folder on localhost, answers from the plan, and writes what was saved or
 * downloaded, and a report of what it did, to the plan's `out` folder. It sees only what a person would:
 * it tells trials and options apart by the curves on the screen. */
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { chromium } from "playwright-core";

const plan = JSON.parse(fs.readFileSync(process.argv[2], "utf8"));
const design = new Function(`${fs.readFileSync(path.join(plan.dir, "design.js"), "utf8")}; return DESIGN;`)();
const report = { answers: [], errors: [], requests: [] };
const save = (text) => fs.writeFileSync(path.join(plan.out, `${plan.name}.${design.format}`), text);

const MOCK_JATOS = `window.jatos = {
  urlQueryParameters: { PROLIFIC_PID: "from-jatos" },
  onLoad: (start) => setTimeout(start),
  submitResultData: (body) => fetch("/save", { method: "POST", body }),
  endStudyAndRedirect: (url) => { document.body.textContent = "Ended at " + url; },
};`;
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };

const server = http.createServer(async (request, response) => {
  const name = new URL(request.url, "http://localhost").pathname;
  const file = path.join(plan.dir, name);
  if (request.method === "POST") {
    const body = Buffer.concat(await request.toArray());
    if (!plan.refuse) save(body);
    response.writeHead(plan.refuse ?? 200, { Location: "/index.html" }).end();
  } else if (name === "/jatos.js") {
    response.writeHead(200, { "Content-Type": TYPES[".js"] }).end(MOCK_JATOS);
  } else if (fs.existsSync(file)) {
    response.writeHead(200, { "Content-Type": TYPES[path.extname(file)] }).end(fs.readFileSync(file));
  } else {
    response.writeHead(404).end();
  }
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
const origin = `http://127.0.0.1:${server.address().port}`;

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
});
const page = await browser.newPage({ viewport: { width: 1280, height: 680 }, hasTouch: plan.input === "touch" });
const devtools = await page.context().newCDPSession(page);
page.setDefaultTimeout(20000);
page.on("pageerror", (error) => report.errors.push(error.message));
await page.route(
  (url) => url.origin !== origin,
  (route) => {
    report.requests.push(route.request().url());
    return route.abort();
  },
);

const press = (target) => (plan.input === "touch" ? target.tap() : target.click());
const control = (name) => page.getByText(name, { exact: true });
const photographed = new Set();
async function photograph(label) {
  if (!plan.screenshots || photographed.has(label)) return;
  photographed.add(label);
  await page.screenshot({ path: path.join(plan.screenshots, `${plan.name}-${label}.png`) });
}

/* Each line and dot of a panel, as shares of the panel's inner width and height. */
const readPanel = (panel, selector) =>
  panel.evaluate((svg, selector) => {
    const { width, height } = svg.viewBox.baseVal;
    const points = [...svg.querySelectorAll(selector)].flatMap((node) =>
      node.points ? [...node.points] : [{ x: node.cx.baseVal.value, y: node.cy.baseVal.value }],
    );
    return points.map(({ x, y }) => [(x - 12) / (width - 24), 1 - (y - 12) / (height - 24)]);
  }, selector);
const share = (value, [low, high]) => (value - low) / (high - low);
const matches = (seen, curve, limits) =>
  seen.length === curve.x.length &&
  seen.every(([x, y], i) => Math.hypot(x - share(curve.x[i], limits.x), y - share(curve.y[i], limits.y)) < 1e-4);

/* From shares of the canvas to the screen. The border is 2 pixels. */
async function onScreen([x, y]) {
  const box = await page.locator(".canvas").boundingBox();
  const scale = (box.width - 4) / 900;
  return { x: box.x + 2 + scale * (12 + 876 * x), y: box.y + 2 + scale * (438 - 426 * y) };
}

async function trace(shares) {
  const points = await Promise.all(shares.map(onScreen));
  if (plan.input === "touch") {
    for (const [i, point] of points.entries()) {
      await devtools.send("Input.dispatchTouchEvent", { type: i ? "touchMove" : "touchStart", touchPoints: [point] });
    }
    await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    return;
  }
  for (const [i, point] of points.entries()) {
    await page.mouse.move(point.x, point.y);
    if (i === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

const planned = (trial) => {
  const { x, y } = plan.answers[trial.id];
  return x.map((value, i) => [share(value, trial.limits.x), share(y[i], trial.limits.y)]);
};
async function findTrial(selector, curve) {
  const seen = await readPanel(page.locator(".plot").first(), selector);
  return design.trials.find((trial) => matches(seen, trial[curve], trial.limits));
}

const TASKS = {
  async choice(check) {
    const panels = await page.locator(".option").all();
    let position = check && (Number(check.match(/\d/)[0]) - (plan.inattentive ? 0 : 1)) % panels.length;
    if (!check) {
      const trial = await findTrial(".given", "prompt");
      const seen = await Promise.all(panels.map((panel) => readPanel(panel.locator(".plot"), ".answer")));
      const shown = seen.map((curve) => trial.options.find((option) => matches(curve, option, trial.limits)).label);
      position = shown.indexOf(plan.answers[trial.id]);
      report.answers.push({ trial: trial.id, shown: shown.join(" | ") });
    }
    await photograph(check ? "check" : "trial");
    await (plan.input === "keyboard" ? page.keyboard.press(String(position + 1)) : press(panels[position]));
  },

  async drawing(check) {
    let stroke;
    if (check) {
      const [[from, level], [to]] = await readPanel(page.locator(".plot"), ".guide");
      const height = plan.inattentive ? 0.5 : level;
      stroke = [0.01, 0.5, 0.99].map((along) => [from + along * (to - from), height]);
    } else {
      stroke = planned(await findTrial(".given", "prompt"));
      await trace(stroke.slice(0, 3));
      if (await control("Continue").isEnabled()) report.errors.push("A short stroke was accepted.");
      await press(control("Clear"));
    }
    await trace(stroke);
    await photograph(check ? "check" : "trial");
    await press(control("Continue"));
  },

  async teaching(check) {
    const place = async (shares) => {
      const { x, y } = await onScreen(shares);
      await (plan.input === "touch" ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
    };
    if (check) {
      const [[x, y]] = await readPanel(page.locator(".plot"), ".guide");
      await place([plan.inattentive ? (x + 0.5) % 1 : x, y]);
    } else {
      await place([0.5, 0.5]);
      await press(control("Undo"));
      for (const point of planned(await findTrial(".known", "known"))) await place(point);
    }
    await photograph(check ? "check" : "trial");
    await press(control("Continue"));
  },
};

try {
  await page.goto(`${origin}/index.html?${new URLSearchParams(plan.query ?? {})}`);
  report.instructions = await page.locator(".text").innerText();
  await photograph("instructions");
  await press(control("Begin"));
  for (let i = 0; i < design.trials.length + design.attention_checks; i++) {
    const prompt = await page.waitForSelector(".question");
    const text = await prompt.innerText();
    await TASKS[design.task](text.includes("attention check") && text);
    await prompt.waitForElementState("hidden");
  }

  await page.getByText(/Thank you|could not be saved/).waitFor();
  report.ending = await page.locator("h1").innerText();
  await photograph("end");
  if (await control("Download my answers").count()) {
    const [download] = await Promise.all([page.waitForEvent("download"), press(control("Download my answers"))]);
    save(fs.readFileSync(await download.path()));
  }
  if (design.save_to === "jatos") {
    await press(control("Complete the study"));
    report.completion = await page.locator("body").innerText();
  } else if (design.completion_url) {
    report.completion = await control("Complete the study").getAttribute("href");
  }
  report.injected = await page.evaluate(() => window.injected ?? false);
  console.log(JSON.stringify(report));
} finally {
  await browser.close();
  server.close();
}

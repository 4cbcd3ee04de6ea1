/* Stand-ins on localhost for the places where studies run. Each enforces what its service is known to. */
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { pause, seeded } from "./participant.js";

const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };
const json = (status, fields) => ({ status, type: "application/json", body: JSON.stringify(fields) });

/* As jatos.js behaves, with its retries left to the outages of the host. The address's `run` stands for the cookie by
 * which JATOS knows a run. */
const JATOS_JS = (fails) => `{
  const call = async (name, body) => {
    const response = await fetch("jatos/" + name + location.search, { method: "POST", body, keepalive: name === "set" });
    if (!response.ok) throw new Error(name + " failed");
    return response.json();
  };
  let batch, ended = false;
  const end = () => (ended ? Promise.reject(new Error("It may be tried only once")) : ((ended = true), call("end")));
  window.jatos = {
    async onLoad(start) {
      const opened = await call("open");
      batch = opened.batch;
      this.studyResultId = opened.id;
      if (${fails !== "start"}) this.urlQueryParameters = Object.fromEntries(new URLSearchParams(location.search));
      // Others' writes come over a socket.
      setInterval(async () => (batch = await call("batch").catch(() => batch)), 300);
      start();
    },
    appendResultData: (body) => call("append", body),
    batchSession: {
      getAll: () => structuredClone(batch.values),
      set: (name, value) =>
        call("set", JSON.stringify({ version: batch.version, name, value })).finally(async () => (batch = await call("batch"))),
    },
    ${fails === "old" ? "endStudyAjax" : "endStudyWithoutRedirect"}: end,
  };
}`;

const SERVICES = {
  jatos({ out, fails }, log) {
    const batch = { version: 0, values: {} };
    const runs = new Map();
    const describe = () => {
      const studyResults = [...runs.values()].map(({ description }) => description);
      fs.writeFileSync(path.join(out, "metadata.json"), JSON.stringify({ data: [{ studyResults }] }));
    };
    // Each load of the page has a result of its own within the run.
    const open = ({ search, searchParams }) => {
      const urlQueryParameters = Object.fromEntries(searchParams);
      const description = { id: runs.size + 1, startDate: Date.now(), studyState: "STARTED", urlQueryParameters };
      if (!runs.has(search)) runs.set(search, { description, loads: 0 });
      runs.get(search).loads += 1;
      if (out) describe();
      return json(200, { batch, id: runs.get(search).description.id });
    };
    const append = async ({ description, loads }, body) => {
      const file = path.join(out, `study_result_${description.id}`, `comp-result_${loads}`, "data.txt");
      const size = fs.existsSync(file) ? fs.statSync(file).size : 0;
      if (size + body.length > 5e6 || description.studyState === "FINISHED") return json(413, {});
      if (fails === "slow" && body.includes('"task":"end"')) await pause(4000);
      fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.appendFileSync(file, body);
      return json(200, {});
    };
    return async (url, body) => {
      const call = path.basename(url.pathname);
      if (call === "jatos.js") return { status: 200, type: TYPES[".js"], body: JATOS_JS(fails) };
      if (!url.pathname.includes("/jatos/")) return null;
      if (call === "open") return open(url);
      if (call === "batch") return json(200, batch);
      if (call === "append") return append(runs.get(url.search), body);
      if (call === "set") {
        const { version, name, value } = JSON.parse(body);
        if (version !== batch.version || fails === "socket") return json(409, {});
        Object.assign(batch, { version: version + 1, values: { ...batch.values, [name]: value } });
        return json(200, {});
      }
      log.push(`end${url.search}`);
      if (fails === "end") return json(503, {});
      runs.get(url.search).description.studyState = "FINISHED";
      describe();
      return json(200, {});
    };
  },

  /* `conditions` and `sessions` are what the researcher set there. */
  datapipe({ out, conditions = 1, sessions = 100 }) {
    let count = 0;
    return ({ pathname }, body) => {
      if (!pathname.startsWith("/api/")) return null;
      const { experimentID, filename, data } = JSON.parse(body);
      const refuse = (error) => json(400, { error, message: error });
      if (experimentID !== "Ab3dE5") return refuse("EXPERIMENT_NOT_FOUND");
      if (pathname === "/api/condition/") return json(200, { condition: count++ % conditions });
      if (fs.readdirSync(out).length >= sessions) return refuse("SESSION_LIMIT_REACHED");
      if (typeof data !== "string" || !JSON.parse(data).every((row) => row.trial_type)) return refuse("INVALID_DATA");
      if (fs.existsSync(path.join(out, filename))) return refuse("FILE_EXISTS");
      fs.writeFileSync(path.join(out, filename), data);
      return json(fs.readdirSync(out).length % 2 ? 201 : 202, {});
    };
  },

  /* A script that expects other fields, stores nothing and answers that all is well. */
  careless: () => (_, body) => (body.length > 0 ? json(200, { success: true }) : null),

  none: () => () => null,
};

/* It serves a folder, or stands before the `upstream` server. A share `trouble` of the saves goes wrong, as do all while
 * the network is `cut`. The page's waits are shortened and, if the plan is `hurried`, so are its pauses between screens. */
export async function startHost(plan) {
  const host = { cut: false, log: [], trouble: plan.trouble ?? 0, troubles: {} };
  const service = SERVICES[plan.service ?? "none"](plan, host.log);
  const random = seeded(plan.seed ?? 1);
  const answer = async (request, url, body) => {
    const own = await service(url, body);
    if (own) return own;
    if (plan.upstream) {
      const sent = request.method === "POST" && { method: "POST", body, headers: { "Content-Type": request.headers["content-type"] } };
      const reply = await fetch(plan.upstream + request.url, sent || {});
      return { status: reply.status, type: reply.headers.get("content-type"), body: await reply.text() };
    }
    const file = path.join(plan.dir, url.pathname);
    return fs.existsSync(file) ? { status: 200, type: TYPES[path.extname(file)], body: fs.readFileSync(file) } : json(404, {});
  };
  const server = http.createServer(async (request, response) => {
    const url = new URL(request.url, host.origin);
    const body = Buffer.concat(await request.toArray().catch(() => [])).toString();
    const isSave = body.includes("funclearn_format");
    const kinds = ["refuse", "redirect", "hang", "lose the reply", "delay"];
    const trouble = isSave && (host.cut ? "cut" : random() < host.trouble && kinds[Math.floor(random() * kinds.length)]);
    if (trouble) host.troubles[trouble] = (host.troubles[trouble] ?? 0) + 1;
    if (trouble === "cut") return request.socket.destroy();
    if (trouble === "hang") return null;
    if (trouble === "refuse") return response.writeHead(503).end();
    if (trouble === "redirect") return response.writeHead(302, { Location: "/index.html" }).end();
    // This one arrives after the page has given up on it, and sent a later one.
    if (trouble === "delay" && plan.service !== "jatos") await pause(5000);
    const reply = await answer(request, url, body).catch(() => json(502, {}));
    if (trouble === "lose the reply") return request.socket.destroy();
    const shorter = `;if (DESIGN.destination) Object.assign(DESIGN.destination, { timeout: 2500, interval: 700,
      url: DESIGN.destination.url?.replace("https://pipe.jspsych.org", "${host.origin}") });`;
    response.writeHead(reply.status, { "Content-Type": reply.type ?? "text/plain" });
    if (url.pathname === "/design.js") return response.end(reply.body + shorter);
    const isHurried = plan.hurried && url.pathname.startsWith("/funclearn/");
    return response.end(isHurried ? String(reply.body).replace(/(DEAF_MS = |default_iti: )\d+/, "$140") : reply.body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  host.origin = `http://127.0.0.1:${server.address().port}`;
  host.stop = () => server.close().closeAllConnections();
  return host;
}

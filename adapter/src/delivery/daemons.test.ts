import { setTimeout as sleep } from "node:timers/promises";
import { HOUR_MS, MINUTE_MS, SECOND_MS } from "@homeward/base";
import { createTestClock } from "@homeward/testkit/clock.fixture.ts";
import { expect, test } from "vitest";
import { connectDaemons, sessionKey } from "./daemons.ts";

const [FIRST, SECOND] = ["http://first.test", "http://second.test"];
const session = { sessionId: "s", cwd: "/srv" };
const attachment = { sessionId: "s", workspaceCwd: "/srv", clientId: "c", lastEventId: 4 };
const refusal = (status, code, seconds?) => () =>
  Response.json(
    { error: "No.", code },
    { status, headers: seconds ? { "Retry-After": `${seconds}` } : {} },
  );

/** `answers` goes by the last word of a request's path. */
function begin(answers: object, prompts = "relayed", onGone = undefined) {
  const clock = createTestClock();
  const requests = [];
  const ends = new Map();
  const waits = {
    until: (scope) => (ends.get(scope) > clock.now() ? ends.get(scope) : undefined),
    hold: (scope, untilMs) => ends.set(scope, untilMs),
  };
  async function fetch(...args) {
    const request = new Request(...args);
    const text = await request.text();
    const clientId = request.headers.get("X-Qwen-Client-Id") ?? undefined;
    requests.push({
      line: `${request.method} ${request.url}`,
      body: text ? JSON.parse(text) : undefined,
      clientId,
    });
    const answer = answers[request.url.split("/").at(-1)] ?? {};
    return typeof answer === "function" ? answer() : Response.json(answer);
  }
  const addresses = [FIRST, SECOND].map((baseUrl) => ({
    baseUrl,
    token: "t",
    relayCredential: "relay-secret",
  }));
  const daemons = connectDaemons({ daemons: addresses, fetch, clock, waits }, prompts, onGone);
  return { clock, requests, daemons, answers, ends };
}

test("a session's requests go to its own daemon, or to the first if it names none", async () => {
  const { daemons, requests } = begin({ resume: { ...attachment, sessionId: "other" } });
  const far = { ...session, daemon: SECOND };
  expect(await daemons.resume(far)).toEqual({
    outcome: "ok",
    value: { ...far, clientId: "c", lastEventId: 4 },
  });
  await daemons.settle(far, "k");
  await daemons.turn(session, "p");
  await daemons.answerPermission(session, "r", { optionId: "no" });
  await daemons.close(session);
  await daemons.needs(SECOND);
  await daemons.attribute(FIRST, { body: "Done." });

  expect(requests).toEqual([
    { line: `POST ${SECOND}/session/s/resume`, body: { cwd: "/srv" } },
    { line: `POST ${SECOND}/session/s/settle`, body: { idempotencyKey: "k" } },
    { line: `GET ${FIRST}/session/s/turns/p` },
    { line: `POST ${FIRST}/session/s/permission/r`, body: { optionId: "no" } },
    { line: `DELETE ${FIRST}/session/s` },
    { line: `GET ${SECOND}/needs` },
    { line: `POST ${FIRST}/sessions/attribute-comment`, body: { body: "Done." } },
  ]);
  expect(daemons.optionsFor(far).baseUrl).toBe(SECOND);
  expect(sessionKey(far)).not.toBe(sessionKey(session));
});

test("a daemon that has left the config can do nothing, and is sent nothing", async () => {
  const { daemons, requests } = begin({});
  const daemon = "http://old.test";
  expect(await daemons.has(daemon, "durable")).toBe(false);
  expect(await daemons.close({ ...session, daemon })).toEqual({
    outcome: "failed",
    message: expect.stringContaining(`${daemon} is no longer configured`),
  });
  expect(requests).toEqual([]);
});

test("features are unknown until the daemon says, and are asked for again after ten minutes", async () => {
  const { daemons, answers, clock } = begin({ capabilities: refusal(500) });
  const isDurable = () => daemons.has(FIRST, "durable");
  expect(await isDurable()).toBeUndefined();
  answers.capabilities = { features: "durable" };
  expect(await isDurable()).toBeUndefined();
  answers.capabilities = { features: ["durable"] };
  expect(await isDurable()).toBe(true);

  answers.capabilities = refusal(404);
  clock.jump(10 * MINUTE_MS);
  expect(await isDurable()).toBe(true);
  clock.jump(1);
  expect(await isDurable()).toBe(false);
});

test("a channel's session is a new one, never someone's own that the daemon attached", async () => {
  const { daemons, answers, requests } = begin({ session: attachment });
  expect(await daemons.create({ cwd: "/srv" })).toMatchObject({
    value: { ...session, clientId: "c" },
  });
  expect(requests[0].body).toEqual({ cwd: "/srv", sessionScope: "thread", sourceType: "channel" });

  answers.session = { ...attachment, attached: true };
  expect((await daemons.create({})).message).toContain("attached to an existing session");
  expect(requests.at(-1)).toMatchObject({ line: `POST ${FIRST}/session/s/detach`, clientId: "c" });

  answers.session = { ...attachment, clientId: 7 };
  expect((await daemons.create({})).message).toContain("malformed");
});

test.each([
  [["files"], { path: "p".repeat(1024) }, "p".repeat(1024)],
  [["files"], { path: "p".repeat(1025) }, undefined],
  [["files"], { path: ["p"] }, undefined],
  [["files"], refusal(500), undefined],
  [[], { path: "p" }, undefined],
])(
  "a file's path is used only if the daemon can write one, and it is sound (%#)",
  async (features, files, path) => {
    const { daemons, requests } = begin({ capabilities: { features }, files });
    expect(await daemons.writeFile(session, "The log.")).toBe(path);
    expect(requests.slice(1)).toEqual(
      features.map(() => ({ line: `POST ${FIRST}/session/s/files`, body: { text: "The log." } })),
    );
  },
);

test.each([
  ["relayed", true],
  ["typed", false],
])("a %s prompt carries its keys, and the relay credential is %s", async (prompts, isRelayed) => {
  const { daemons, requests } = begin(
    { resume: attachment, prompt: () => Response.json({ promptId: "p" }, { status: 202 }) },
    prompts,
  );
  const result = await daemons.prompt({ session, key: "k", text: "Hello.", coveredKeys: ["e1"] });
  const { body } = requests.find(({ line }) => line.endsWith("/prompt"));
  expect(result).toMatchObject({ outcome: "delivered", promptId: "p" });
  expect(body.idempotencyKey).toBe("k");
  expect(JSON.stringify(body)).toContain('["e1"]');
  expect(JSON.stringify(body).includes("relay-secret")).toBe(isRelayed);
});

test.each([
  [
    "a rate limit holds all of that daemon's sessions",
    refusal(429, "rate_limited", 30),
    [true, true, false],
  ],
  [
    "a full queue holds only its session",
    refusal(503, "prompt_queue_full", 30),
    [true, false, false],
  ],
])("%s, for as long as the daemon asks", async (_name, settle, held) => {
  const { daemons, requests, clock } = begin({ settle });
  const sessions = [session, { sessionId: "t", daemon: FIRST }, { ...session, daemon: SECOND }];
  await daemons.settle(session, "k");
  expect(sessions.map(daemons.isWaiting)).toEqual(held);
  expect(await daemons.prompt({ session, key: "k", text: "Hello." })).toEqual({
    outcome: "unavailable",
    message: "The daemon asked us to wait.",
    mayHaveLanded: false,
  });
  expect(requests).toHaveLength(1);

  clock.jump(30 * SECOND_MS);
  expect(daemons.isWaiting(session)).toBe(false);
});

test("no session is made or woken during a rate limit, but a client is let go", async () => {
  const limited = refusal(429, "rate_limited", 30);
  const { daemons, requests } = begin({ session: limited, detach: limited });
  await daemons.create({});
  await daemons.create({});
  await daemons.resume(session);
  for (const clientId of ["c", "c", "d"]) await daemons.detach({ ...session, clientId });
  expect(requests.map(({ line, clientId }) => clientId ?? line)).toEqual([
    `POST ${FIRST}/session`,
    "c",
    "d",
  ]);
});

test("the bindings are held back by their own daemon's rate limit alone, for an hour at most", async () => {
  const { daemons, answers, requests, clock } = begin({ "pr-bindings": refusal(503, "busy", 30) });
  const asked = async (daemon) => {
    const before = requests.length;
    await daemons.bindings(daemon);
    return requests.length > before;
  };
  expect([await asked(FIRST), await asked(FIRST)]).toEqual([true, true]);
  answers["pr-bindings"] = refusal(429, "rate_limited", 99_999);
  expect([await asked(FIRST), await asked(FIRST), await asked(SECOND)]).toEqual([
    true,
    false,
    true,
  ]);
  clock.jump(HOUR_MS);
  expect(await asked(FIRST)).toBe(true);
});

test("files, a command and a cancel reach the daemon as they were given", async () => {
  const capabilities = { features: ["attachments", "shell"] };
  const { daemons, requests } = begin({
    capabilities,
    "attachments?path=a.png": { name: "a.png", data: "aGk=" },
  });
  const file = { name: "a.png", bytes: Buffer.from("hi") };
  await daemons.writeAttachment(session, file);
  expect(await daemons.readAttachment(session, "a.png")).toEqual({ outcome: "ok", value: file });
  await daemons.runShell(session, "ls");
  await daemons.cancel(session, "p");

  expect(requests.slice(1)).toEqual([
    { line: `POST ${FIRST}/session/s/attachments`, body: { name: "a.png", data: "aGk=" } },
    { line: `GET ${FIRST}/session/s/attachments?path=a.png` },
    { line: `POST ${FIRST}/session/s/shell`, body: { command: "ls" } },
    { line: `POST ${FIRST}/session/s/cancel?promptId=p` },
  ]);
});

test.each([
  [{ features: [] }, "failed", /allowShell/],
  [refusal(500), "unavailable", /does not answer/],
])(
  "no command goes to a daemon that has not said that it runs them (%#)",
  async (capabilities, outcome, why) => {
    const { daemons, requests } = begin({ capabilities });
    expect(await daemons.runShell(session, "ls")).toMatchObject({
      outcome,
      message: expect.stringMatching(why),
    });
    expect(requests).toHaveLength(1);
  },
);

test("a refusal that names no time stores no wait, and a command may take its time", async () => {
  const shell = () => sleep(20).then(() => Response.json({}));
  const { daemons, ends } = begin({
    settle: refusal(503, "busy"),
    capabilities: { features: ["shell"] },
    shell,
  });
  await daemons.settle(session, "k");
  expect([...ends]).toEqual([]);
  expect(await daemons.runShell(session, "make")).toMatchObject({ outcome: "ok" });
});

test("a session that answers gone to a prompt or a settle is reported, and no other", async () => {
  const gone = [];
  const archived = refusal(409, "session_archived");
  const answers = { prompt: { promptId: "p" }, settle: refusal(503, "shutting_down") };
  const { daemons } = begin(answers, "relayed", (who, { code }) => gone.push([who, code]));
  const askBoth = async () => [
    (await daemons.prompt({ session, key: "k", text: "Hi." })).outcome,
    (await daemons.settle(session, "k")).outcome,
  ];
  expect(await askBoth()).toEqual(["delivered", "unavailable"]);
  expect(gone).toEqual([]);

  Object.assign(answers, { prompt: archived, settle: archived });
  expect(await askBoth()).toEqual(["gone", "gone"]);
  expect(gone).toEqual(Array(2).fill([session, "session_archived"]));
  expect(await begin(answers).daemons.settle(session, "k")).toMatchObject({ outcome: "gone" });
});

import { unwrap } from "@homeward/sdk";
import { expect } from "vitest";
import type { Site } from "./site.fixture.ts";

const FIRST_REPLY = `Uploads now retry up to **three times**, backing off from 200 ms.

- \`src/upload.ts\` retries on \`ETIMEDOUT\` and on a 503
- a retry keeps the upload's id, so no file is stored twice`;

const LOG = `FAIL src/upload.test.ts > gives up after three attempts
AssertionError: expected 4 calls to be 3
##[error]Process completed with exit code 1.`;

const REVIEW = "Cap the backoff, please: with a large `maxAttempts` this sleeps for hours.";

function shell(command: string, output: string, exitCode = 0) {
  return { kind: "shell", command, result: { output, exitCode } } as const;
}

function reply(text: string) {
  return { kind: "reply", text } as const;
}

/** A session in each state, and an event with most outcomes, as on a real afternoon. */
export async function liveABusyDay(site: Site) {
  await finishEarlierWork(site);
  const dead = await loseAnEvent(site);
  const { sessionId, pull } = await workThroughFeedback(site);

  site.agent.on("Move the job queue", shell("rg -l enqueue src", "src/jobs.ts"), {
    kind: "hold",
    gate: "queue",
  });
  const working = await site.startSession("Move the job queue from Redis to Postgres", {
    slug: "queue-on-postgres",
    agent: "claude",
  });
  (await site.openPull(working, { number: 9521, title: "Keep jobs in Postgres" })).startCheck(
    "test",
  );
  await site.openPullInTerminal("in-a-terminal", {
    number: 9524,
    title: "Sign webhooks",
    branch: "sign-webhooks",
  });
  await expect.poll(async () => (await site.read(sessionId)).permissions).toHaveLength(1);
  return { sessionId, pull, dead };
}

async function finishEarlierWork(site: Site) {
  const asked = await site.startSession("Why is the cold start slower since 4.2?", {
    agent: "claude",
  });
  await site.bind(asked, { number: 404, url: `${site.github.webUrl}/acme/widgets/pull/404` });

  const merged = await site.startSession("Drop support for Node 18", { slug: "drop-node-18" });
  (await site.openPull(merged, { number: 9480, title: "Drop Node 18" })).merge();

  const green = await site.startSession("为导出的 CSV 加上 BOM，让 Excel 正确显示中文", {
    slug: "csv-bom",
  });
  (await site.openPull(green, { number: 9506, title: "导出 CSV 时写入 BOM" })).passCheck("test");

  const paused = await site.startSession("Upgrade to React 20 and fix what breaks", {
    slug: "react-20",
    agent: "codex",
  });
  const pull = await site.openPull(paused, { number: 9498, title: "Upgrade to React 20" });
  await unwrap(site.client.POST("/channels/pause", { body: { pr: pull.url } }));
  pull.failCheck("e2e");
  pull.conflict();
}

async function loseAnEvent(site: Site) {
  site.agent.on("per tenant", {
    kind: "fail",
    message: "out of credit",
  });
  const id = await site.startSession("Rate-limit the search endpoint", {
    slug: "search-rate-limit",
    agent: "claude",
  });
  const pull = await site.openPull(id, { number: 9512, title: "Rate-limit /search" });
  pull.passCheck("test");
  pull.comment("reviewer", "Could the limit be per tenant rather than per address?");
  await expect.poll(async () => (await site.watched(pull.url))?.deadEvents).toBe(1);
  return pull;
}

async function workThroughFeedback(site: Site) {
  const { agent } = site;
  agent.on("Retry uploads that", shell("npm test -- upload", "14 passed"), reply(FIRST_REPLY));
  agent.on(
    "expected 4 calls",
    shell("npx vitest run src/upload.test.ts", LOG, 1),
    shell("git commit -am 'Count the first attempt' && git push", "1 file changed"),
    reply("The loop did not count the first attempt, so it made four calls. Fixed and pushed."),
  );
  agent.on(REVIEW, reply("Capped at 30 seconds, with a test for it."), {
    ...shell("git push --force-with-lease", ""),
    ask: true,
  });

  const sessionId = await site.startSession("Retry uploads that time out", {
    slug: "retry-uploads",
  });
  (await site.openPull(sessionId, { number: 9503, title: "Give each upload an id" })).merge();
  const pull = await site.openPull(sessionId, { number: 9517, title: "Retry timed-out uploads" });
  const reasons = async () => (await site.events(pull.url)).map(({ reason }) => reason);

  pull.comment("outsider", "+1, any news on this?");
  pull.comment("coverage[bot]", "Coverage is 91.4% (+0.2%).");
  pull.failCheck("test", { step: "Run the tests", log: LOG });
  await expect.poll(reasons).toContain("turn_ended");
  pull.push();
  pull.passCheck("test");
  pull.comment("reviewer", REVIEW);
  return { sessionId, pull };
}

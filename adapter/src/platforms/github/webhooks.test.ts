import { createRequire } from "node:module";
import { silentLog } from "@homeward/base";
import { sign } from "@octokit/webhooks-methods";
import { expect, test, vi } from "vitest";
import { createWebhookApp } from "../../pulls/webhooks/webhooks.ts";
import { GITHUB_WEBHOOKS } from "./webhooks.ts";

const SECRET = "webhook-secret";
const recorded: { name: string; examples: object[] }[] = createRequire(import.meta.url)(
  "@octokit/webhooks-examples",
);
const examplesOf = (name: string) => recorded.find((event) => event.name === name)!.examples;
const pullRequest = JSON.stringify(examplesOf("pull_request")[0]);

function receiver() {
  const look = vi.fn();
  const log = { ...silentLog, warn: vi.fn() };
  const app = createWebhookApp({
    forge: { name: "GitHub", webhooks: GITHUB_WEBHOOKS },
    secret: SECRET,
    log,
    look,
  });
  async function deliver(event: string, body: string, headers = {}) {
    const signed = { "x-github-event": event, "x-hub-signature-256": await sign(SECRET, body) };
    return app.request("/any/path", { method: "POST", body, headers: { ...signed, ...headers } });
  }
  return { app, look, log, deliver };
}

test("every recorded payload of every event is accepted", async () => {
  const { deliver } = receiver();
  const statuses = new Set<number>();
  for (const { name, examples } of recorded) {
    for (const example of examples)
      statuses.add((await deliver(name, JSON.stringify(example))).status);
  }

  expect([...statuses]).toEqual([202]);
});

const byPull = {
  nodeId: expect.any(String),
  repository: expect.any(String),
  number: expect.any(Number),
};
const byHead = { head: expect.stringMatching(/^[0-9a-f]{40}$/) };

test.each([
  ["pull_request", byPull],
  ["pull_request_review", byPull],
  ["pull_request_review_comment", byPull],
  ["pull_request_review_thread", byPull],
  ["check_run", byHead],
  ["check_suite", byHead],
  ["workflow_run", byHead],
  ["workflow_job", byHead],
  ["status", byHead],
])("each recorded %s payload says where to look", async (event, target) => {
  const { deliver, look } = receiver();
  for (const example of examplesOf(event)) await deliver(event, JSON.stringify(example));

  expect(look.mock.calls).toEqual(examplesOf(event).map(() => [target]));
});

test("a comment leads to a look only when its issue is a pull request", async () => {
  const { deliver, look } = receiver();
  const repository = { full_name: "acme/widgets" };
  await deliver("issue_comment", JSON.stringify({ repository, issue: { number: 6 } }));
  await deliver(
    "issue_comment",
    JSON.stringify({ repository, issue: { number: 7, pull_request: {} } }),
  );

  expect(look.mock.calls).toEqual([[{ repository: "acme/widgets", number: 7 }]]);
});

test("a webhook left on GitHub's default content type works", async () => {
  const { deliver, look } = receiver();
  const form = new URLSearchParams({ payload: pullRequest }).toString();
  await deliver("pull_request", form, { "content-type": "application/x-www-form-urlencoded" });

  expect(look).toHaveBeenCalledOnce();
});

test("a signature that is absent, malformed or for other bytes is refused, and logged once", async () => {
  const { deliver, look, log } = receiver();
  const signatures = [
    "",
    "sha256=",
    await sign("other", pullRequest),
    await sign(SECRET, `${pullRequest} `),
  ];
  for (const signature of signatures) {
    const response = await deliver("pull_request", pullRequest, {
      "x-hub-signature-256": signature,
    });
    expect(response.status).toBe(401);
  }

  expect(look).not.toHaveBeenCalled();
  expect(log.warn).toHaveBeenCalledOnce();
});

test.each(["{", "null", '{"pull_request":1}'])(
  "the signed body %s gets a clear 400",
  async (body) => {
    const response = await receiver().deliver("pull_request", body);

    expect(response.status).toBe(400);
    expect(await response.text()).toContain("not the JSON of a pull_request event");
  },
);

test.each([
  [1024 * 1024, 202],
  [1024 * 1024 + 1, 413],
])("a body of %i bytes gets a %i, whether or not it states its length", async (bytes, status) => {
  const { deliver } = receiver();
  const body = '{"sha":"abc"}'.padEnd(bytes);

  expect((await deliver("status", body)).status).toBe(status);
  expect((await deliver("status", body, { "content-length": `${bytes}` })).status).toBe(status);
});

test("nothing can be read from the listener", async () => {
  expect((await receiver().app.request("/sessions/pr-bindings")).status).toBe(404);
});

import * as contract from "@homeward/openapi";
import { expect, test } from "vitest";
import { MAX_BODY_BYTES } from "../limits.ts";
import { startDaemon } from "../testing/daemon.fixture.ts";
import { routes } from "./routes.ts";

test("every operation of the contract has a handler, but for the channels'", () => {
  const served = new Set(routes.routes.map(({ method, path }) => `${method} ${path}`));
  const unserved = Object.values(contract)
    .flatMap((value) => ("operationId" in value ? [value] : []))
    .filter(({ path }) => !path.startsWith("/channels") && path !== "/backup")
    .map(({ method, path }) => `${method.toUpperCase()} ${path.replaceAll(/\{(\w+)}/g, ":$1")}`)
    .filter((operation) => !served.has(operation));
  expect(unserved).toEqual([]);
});

test.each([
  [{ Host: "127.0.0.1:4180", Origin: "http://localhost:4180" }, undefined],
  [{ Host: "[::1]:4180" }, undefined],
  [{ Host: "Box.Example:4180", Origin: "https://box.example" }, undefined],
  [{ Host: "other.example" }, "host_not_allowed"],
  [{ Host: "127.0.0.1.other.example" }, "host_not_allowed"],
  [{ Origin: "https://other.example" }, "origin_not_allowed"],
  [{ Origin: "null" }, "origin_not_allowed"],
  [{ Authorization: "bearer the-token" }, undefined],
  [{ Authorization: "" }, "unauthorized"],
  [{ Authorization: "Bearer the-relay-credential" }, "unauthorized"],
])("a request with %j meets the refusal %s", async (headers, code) => {
  const daemon = await startDaemon({ allowedHosts: [" box.example"] });
  expect((await daemon.request("GET", "/health", undefined, headers)).body.code).toBe(code);
});

test("the page and the contract need no token, and routes that are added later do", async () => {
  const daemon = await startDaemon({
    page: async (c, next) => (c.req.path === "/" ? c.text("the page") : next()),
  });
  const app = daemon.app().get("/channels", (c) => c.json({}));

  expect(await (await app.request("/")).text()).toBe("the page");
  expect((await app.request("/", { headers: { Host: "other.example" } })).status).toBe(403);
  expect(await (await app.request("/openapi.yaml")).text()).toBe(contract.readContract());
  expect((await app.request("/channels")).status).toBe(401);
  expect((await daemon.request("GET", "/channels")).status).toBe(200);
  expect((await daemon.get("/nowhere")).code).toBe("route_not_found");
});

const prompt = [{ type: "text", text: "hello" }];
const huge = { prompt: [{ type: "text", text: "x".repeat(MAX_BODY_BYTES) }] };

test.each([
  ["is not JSON", '{"prompt": ', {}, 400, "not valid JSON"],
  ["is a form", "prompt=hello", { "Content-Type": "text/plain" }, 400, "application/json"],
  ["has no blocks", { prompt: [] }, {}, 400, "prompt is not valid"],
  ["has an image", { prompt: [{ type: "image" }] }, {}, 400, "prompt[0].type"],
  ["is nested without end", `${"[".repeat(100_000)}${"]".repeat(100_000)}`, {}, 400, "The body"],
  ["has a long key", { prompt, idempotencyKey: "k".repeat(201) }, {}, 400, "idempotencyKey"],
  ["streams over 1 MiB", huge, {}, 413, "1 MiB"],
  ["announces over 1 MiB", { prompt }, { "Content-Length": "2000000" }, 413, "1 MiB"],
])(
  "a prompt that %s is refused with its cause, and changes nothing",
  async (_name, body, headers, status, cause) => {
    const daemon = await startDaemon();
    const session = await daemon.createSession();
    const commitsBefore = daemon.disk.commits;

    const answer = await daemon.request("POST", `${session.path}/prompt`, body, headers);

    expect(answer).toMatchObject({ status, body: { error: expect.stringContaining(cause) } });
    expect(daemon.disk.commits).toBe(commitsBefore);
  },
);

test("a body that was saved with a byte order mark is read", async () => {
  const daemon = await startDaemon();
  const session = await daemon.createSession();
  await daemon.request("POST", `${session.path}/prompt`, `\uFEFF${JSON.stringify({ prompt })}\r\n`);
  expect(daemon.agents.received()).toEqual(["hello"]);
});

test("a daemon runs no shell command unless its config has turned that on", async () => {
  const daemon = await startDaemon();
  const session = await daemon.createSession();
  const answer = await daemon.request("POST", `${session.path}/shell`, { command: "true" });
  expect(answer).toMatchObject({ status: 409, body: { code: "shell_disabled" } });
});

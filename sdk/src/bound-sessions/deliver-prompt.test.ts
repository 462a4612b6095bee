import { describe, expect, test } from "vitest";
import {
  answer,
  connectionReset,
  listenOnLoopback,
  refuse,
  row,
  scriptedDaemon,
} from "../daemon.fixture.ts";
import { createBoundSessions } from "../index.ts";

const admitted = answer(202, { promptId: "p1" });
const notLive = refuse(404, "session_not_found");
const snapshot = (bindings, partial = false) => answer(200, { bindings, partial });

function daemonThat(script, options = {}) {
  const daemon = scriptedDaemon({
    "pr-bindings": [snapshot([row("s1")])],
    prompt: [notLive, admitted],
    resume: [answer(200, { clientId: "c1" })],
    detach: [answer(204)],
    ...script,
  });
  const sessions = createBoundSessions({ ...daemon.options, ...options });
  const deliver = (how?) => sessions.deliverPrompt("s1", "CI failed.", "key-1", how);
  return { ...daemon, ...sessions, deliver };
}

const EITHER_ROUTE = [
  [400, "invalid_request", "failed"],
  [400, undefined, "failed"],
  [401, "unauthorized", "failed"],
  [403, "host_not_allowed", "failed"],
  [403, "origin_not_allowed", "failed"],
  [403, "untrusted_workspace", "failed"],
  [413, "body_too_large", "failed"],
  [409, "session_archived", "gone"],
  [409, "worktree_session_superseded", "gone"],
  [409, "worktree_marker_missing", "gone"],
  [409, "worktree_reset_interrupted", "gone"],
  [409, "worktree_reset_active", "unavailable"],
  [409, "working_directory_missing", "unavailable"],
  [409, "restore_in_progress", "unavailable"],
  [409, "session_busy", "unavailable"],
  [409, "a_later_code", "unavailable"],
  [429, "rate_limit_exceeded", "unavailable"],
  [503, "workspace_runtime_unavailable", "unavailable"],
  [503, "storage_unavailable", "unavailable"],
  [503, "shutting_down", "unavailable"],
] as const;

describe("a live session", () => {
  test("gets the text, the key and the three relay keys in one request", async () => {
    const daemon = daemonThat({ prompt: [admitted] }, { relayCredential: "relay-secret" });
    expect(await daemon.deliver()).toEqual({ outcome: "delivered", promptId: "p1" });
    expect(daemon.requests.map(({ body }) => body)).toEqual([
      {
        prompt: [{ type: "text", text: "CI failed." }],
        idempotencyKey: "key-1",
        _meta: {
          "qwen.channel.prompt": true,
          "qwen.daemon.channelBoundRelay": true,
          "qwen.daemon.channelPromptAuthorization": "relay-secret",
        },
      },
    ]);
  });

  test.each([
    ...EITHER_ROUTE,
    [400, "invalid_client_id", "failed"],
    [409, "idempotency_key_voided", "unavailable"],
    [503, "prompt_queue_full", "queue-full"],
  ])("that refuses with %i %s is %s, and nothing landed", async (status, code, outcome) => {
    const daemon = daemonThat({ prompt: [refuse(status, code, { "Retry-After": "5" })] });
    expect(await daemon.deliver()).toEqual({
      outcome,
      status,
      code,
      message: `Refused with ${code}.`,
      retryAfterMs: 5000,
      mayHaveLanded: false,
    });
    expect(daemon.routes()).toEqual(["prompt"]);
  });

  test.each([
    ["a reset connection", connectionReset],
    ["no answer in time", () => new Promise(() => {})],
    ["a 202 with no promptId", answer(202, {})],
    ["a 202 that is not JSON", answer(202, "Accepted")],
    ["an empty 202", answer(202, "")],
    ["a 500", refuse(500, "internal_error")],
    ["a proxy's 503", answer(503, "<html>")],
    ["a proxy's 504", answer(504, "<html>")],
  ])("after %s is unavailable, and the prompt may have landed", async (_, reply) => {
    const result = await daemonThat({ prompt: [reply] }, { timeoutMs: 300 }).deliver();
    expect(result).toMatchObject({ outcome: "unavailable", mayHaveLanded: true });
  });

  test("behind a refused connection is unavailable, and nothing landed", async () => {
    const { baseUrl, close } = await listenOnLoopback(() => {});
    await close();
    expect(await createBoundSessions({ baseUrl }).deliverPrompt("s1", "CI failed.")).toEqual({
      outcome: "unavailable",
      message: expect.stringContaining("ECONNREFUSED"),
      mayHaveLanded: false,
    });
  });
});

describe("a dormant session", () => {
  test("is woken in its workspace, sent the same prompt once more, and released", async () => {
    const daemon = daemonThat({});
    expect(await daemon.deliver()).toEqual({ outcome: "delivered", promptId: "p1" });
    expect(daemon.routes()).toEqual(["prompt", "pr-bindings", "resume", "prompt", "detach"]);
    const [first, , resume, second, detach] = daemon.requests;
    expect(resume!.body).toEqual({ cwd: "/srv/widgets" });
    expect(second!.body).toEqual(first!.body);
    expect(detach!.headers.get("X-Qwen-Client-Id")).toBe("c1");
  });

  test.each([
    ...EITHER_ROUTE,
    [400, "workspace_mismatch", "unavailable"],
    [404, "session_not_found", "gone"],
    [404, "workspace_not_found", "gone"],
    [404, undefined, "failed"],
    [500, "internal_error", "unavailable"],
    [503, "session_limit_exceeded", "unavailable"],
    [503, "agent_unavailable", "unavailable"],
  ])("whose resume is refused with %i %s is %s", async (status, code, outcome) => {
    const daemon = daemonThat({ resume: [refuse(status, code)] });
    expect(await daemon.deliver()).toMatchObject({ outcome, status, mayHaveLanded: false });
    expect(daemon.routes().at(-1)).toBe("resume");
  });

  test.each([
    ["404", notLive, "unavailable", false],
    ["a full queue", refuse(503, "prompt_queue_full"), "queue-full", false],
    ["archived", refuse(409, "session_archived"), "gone", false],
    ["400", refuse(400), "failed", false],
    ["nothing", connectionReset, "unavailable", true],
  ])("is released when the second prompt gets %s", async (_, reply, outcome, mayHaveLanded) => {
    const daemon = daemonThat({ prompt: [notLive, reply] });
    expect(await daemon.deliver()).toMatchObject({ outcome, mayHaveLanded });
    expect(daemon.routes().slice(2)).toEqual(["resume", "prompt", "detach"]);
  });

  test("has its prompt delivered even if the release, tried twice, fails", async () => {
    const daemon = daemonThat({ detach: [connectionReset] });
    expect((await daemon.deliver()).outcome).toBe("delivered");
    expect(daemon.routes().slice(-3)).toEqual(["prompt", "detach", "detach"]);
  });

  test.each([
    ["is missing from a partial snapshot", snapshot([], true)],
    ["cannot be looked up", refuse(404, "no_such_route")],
    ["is looked up in a malformed snapshot", answer(200, {})],
  ])("that %s is unavailable, not gone", async (_, reply) => {
    const daemon = daemonThat({ "pr-bindings": [reply] });
    expect(await daemon.deliver()).toMatchObject({ outcome: "unavailable", mayHaveLanded: false });
    expect(daemon.routes()).toEqual(["prompt", "pr-bindings"]);
  });

  test("that has left a complete snapshot is gone once the daemon says so", async () => {
    const daemon = daemonThat({
      "pr-bindings": [snapshot([row("s1")]), snapshot([])],
      resume: [notLive],
    });
    await daemon.listPrBindings();
    await daemon.listPrBindings();
    expect((await daemon.deliver()).outcome).toBe("gone");
    expect(daemon.requests.at(-1)!.body).toEqual({});
  });

  test("keeps its workspace through a partial snapshot, until it answers gone", async () => {
    const daemon = daemonThat({
      "pr-bindings": [snapshot([row("s1")]), snapshot([], true)],
      prompt: [notLive],
      resume: [notLive],
    });
    await daemon.listPrBindings();
    await daemon.listPrBindings();
    expect((await daemon.deliver()).outcome).toBe("gone");
    expect((await daemon.deliver()).outcome).toBe("unavailable");
    expect(daemon.routes().slice(2)).toEqual(["prompt", "resume", "prompt", "pr-bindings"]);
  });

  test("needs no look-up when the caller knows its workspace", async () => {
    const daemon = daemonThat({});
    await daemon.deliver({ cwd: "/srv/gears" });
    expect(daemon.requests[1]).toMatchObject({ route: "resume", body: { cwd: "/srv/gears" } });
  });
});

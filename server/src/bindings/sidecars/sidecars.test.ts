import { readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { HOUR_MS, isoTime } from "@homeward/base";
import { expect, test } from "vitest";
import { MAX_SIDECAR_BYTES, MAX_SIDECAR_PRS } from "../../limits.ts";
import { BOUND_AT, qwenChat, sidecarPr } from "../../testing/chats.fixture.ts";
import { daemonInClone } from "../../testing/clone.fixture.ts";
import { prUrl } from "../../testing/daemon.fixture.ts";

async function begin() {
  const daemon = await daemonInClone({ sidecars: true });
  const chat = qwenChat(daemon).type("Fix the upload.").bind(sidecarPr(1));
  await daemon.snapshot();
  return { ...daemon, chat, newChat: () => qwenChat(daemon) };
}

test("a sidecar is a row under its session's id, with its own times, and can be woken", async () => {
  const { chat, chats, cwd, clock, snapshot, post, turnOf } = await begin();
  const contents = () => readdirSync(chats).map((name) => readFileSync(join(chats, name), "utf8"));
  const before = contents();

  expect(await snapshot()).toMatchObject({
    partial: false,
    bindings: [
      {
        sessionId: chat.id,
        workspaceCwd: cwd,
        updatedAt: isoTime(clock.now() - HOUR_MS),
        prs: [{ number: 1, url: prUrl(1), state: "open", boundAt: BOUND_AT }],
      },
    ],
  });
  await post(`/session/${chat.id}/resume`);
  await post(`/session/${chat.id}/prompt`, { prompt: [{ type: "text", text: "/review 2" }] });
  expect((await turnOf("/review 2")).conversation).toBe(chat.id);
  await post(`/session/${chat.id}/unbind`, { url: prUrl(1) });
  await post("/sessions/delete", { sessionIds: [chat.id] });
  expect(contents()).toEqual(before);
});

test("its changes follow: a new PR, a dropped one, a new state", async () => {
  const { chat, rowOf } = await begin();
  chat.bind(sidecarPr(1), sidecarPr(2));
  await rowOf(chat.id);
  chat.bind(sidecarPr(2, { state: "merged" }), sidecarPr(3));
  expect((await rowOf(chat.id)).prs).toMatchObject([{ number: 2, state: "merged" }, { number: 3 }]);
});

test.each(['{"prs": []}', "", '\uFEFF{\r\n  "prs": []\r\n}\r\n'])(
  "%j is a tombstone",
  async (text) => {
    const { chat, newChat, snapshot } = await begin();
    chat.write(".pr.json", text);
    const neverBound = newChat().type("Hello.").write(".pr.json", text);

    expect(await snapshot()).toEqual({
      partial: false,
      bindings: [chat, neverBound].map(({ id }) => ({ sessionId: id, prs: [] })),
    });
  },
);

test("unreadable files make the answer partial, with one log line, until they are mended", async () => {
  const { chat, newChat, snapshot, logged } = await begin();
  const sound = newChat().type("Hello.").bind(sidecarPr(2));
  chat.write(".pr.json", '{"prs": [{');
  const poisoned = newChat()
    .type("Hello.")
    .bind(sidecarPr(3), sidecarPr(4, { url: "javascript:1" }));
  const garbled = newChat().write(".jsonl", "not a record\n").bind(sidecarPr(5));

  const answer = await snapshot();
  expect(answer).toMatchObject({ partial: true, bindings: [{ sessionId: sound.id }] });
  expect(answer.partialReason).toMatch(/3 cannot be read/);
  expect(logged).toMatchObject([{ cause: answer.partialReason }]);

  chat.bind(sidecarPr(1));
  for (const broken of [poisoned, garbled]) rmSync(broken.path(".pr.json"));
  expect(await snapshot()).toMatchObject({
    partial: false,
    bindings: [{ sessionId: chat.id }, {}],
  });
});

test.each([
  ["bytes", MAX_SIDECAR_BYTES, (size: number) => '{"prs": []}'.padEnd(size)],
  [
    "pull requests",
    MAX_SIDECAR_PRS,
    (length: number) => JSON.stringify({ prs: Array.from({ length }, (_, n) => sidecarPr(n + 1)) }),
  ],
])("a sidecar of too many %s is unreadable, and says so", async (unit, limit, textOf) => {
  const { chat, snapshot } = await begin();
  chat.write(".pr.json", textOf(limit + 1));
  expect((await snapshot()).partialReason).toContain(`over ${limit} ${unit}`);

  chat.write(".pr.json", textOf(limit));
  expect((await snapshot()).partial).toBe(false);
});

test("a folder that vanishes is partial, and one that never existed is empty", async () => {
  const { chats, snapshot } = await begin();
  renameSync(chats, `${chats}-unmounted`);
  expect(await snapshot()).toMatchObject({ partial: true, bindings: [{ prs: [{ number: 1 }] }] });

  const fresh = await daemonInClone({ sidecars: true });
  rmSync(fresh.chats, { recursive: true });
  expect(await fresh.snapshot()).toEqual({ partial: false, bindings: [] });
});

test("hidden, archived and other projects' sessions are left out, even when unreadable", async () => {
  const { chat, chats, cwd, clock, agents, newChat, snapshot } = await begin();
  newChat().madeBy("agent").bind(sidecarPr(2));
  newChat().madeBy("agent-host").write(".pr.json", "{");
  newChat()
    .type("Hello.", { cwd: `${cwd}-other` })
    .write(".pr.json", "{");
  newChat().type("Hello.").bind(sidecarPr(3)).archive([".jsonl"]);
  qwenChat({ chats, cwd, clock, agents }, "no-session-id").write(".pr.json", "{");

  expect(await snapshot()).toMatchObject({ partial: false, bindings: [{ sessionId: chat.id }] });
});

test("a row says when a channel made the session, and stands with no transcript until one hides it", async () => {
  const { newChat, rowOf } = await begin();
  const ofChannel = newChat().madeBy("channel").bind(sidecarPr(2));
  const unprompted = newChat().bind(sidecarPr(3));
  expect(await rowOf(ofChannel.id)).toMatchObject({ sourceType: "channel" });
  expect(await rowOf(unprompted.id)).toMatchObject({ prs: [{ number: 3 }] });

  unprompted.madeBy("agent");
  expect(await rowOf(unprompted.id)).toBeUndefined();
});

test("archiving in Qwen Code takes the row out, across a restart too, and unarchiving returns it", async () => {
  const { chat, crash, rowOf } = await begin();
  chat.archive();
  await crash();
  expect(await rowOf(chat.id)).toBeUndefined();
  chat.unarchive();
  expect(await rowOf(chat.id)).toMatchObject({ prs: [{ number: 1 }] });
});

test("an unbind made here sticks, whatever the sidecar goes on to say", async () => {
  const { chat, post, crash, snapshot, urlsOf } = await begin();
  await post(`/session/${chat.id}/unbind`, { url: prUrl(1) });
  chat.bind();
  await snapshot();
  chat.bind(sidecarPr(1), sidecarPr(2));
  await crash();
  await snapshot();
  expect(await urlsOf(chat.id)).toEqual([prUrl(2)]);
});

test.each(["archive", "delete"])("so does our %s of the session", async (action) => {
  const { chat, post, crash, rowOf } = await begin();
  await post(`/sessions/${action}`, { sessionIds: [chat.id] });
  chat.bind(sidecarPr(2));
  await crash();
  expect(await rowOf(chat.id)).toBeUndefined();
});

test("turning sidecars off drops their bindings, and keeps those made here", async () => {
  const { chat, cwd, request, crash, rowOf } = await begin();
  chat.bind(sidecarPr(1), sidecarPr(2));
  await rowOf(chat.id);
  await request("PATCH", `/session/${chat.id}/metadata`, { pr: { number: 2, url: prUrl(2) } });
  await crash({ workspaces: [{ cwd, trusted: true }] });
  expect((await rowOf(chat.id)).prs).toMatchObject([{ number: 2 }]);
});

test("the sidecar of a session that Homeward runs adds to that session, and makes no twin", async () => {
  const daemon = await daemonInClone({ sidecars: true });
  const chat = qwenChat(daemon);
  const { launch } = daemon.agents.transport;
  daemon.agents.transport.launch = (request) => ({
    ...launch(request),
    create: async () => chat.id,
  });
  const session = await daemon.createSession();
  chat.type("Open a PR.").bind(sidecarPr(1));

  expect((await daemon.snapshot()).bindings).toMatchObject([
    { sessionId: session.id, prs: [{ number: 1 }] },
  ]);
});

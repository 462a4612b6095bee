import { expect, test } from "vitest";
import { answer, connectionReset, refuse, row, scriptedDaemon } from "../daemon.fixture.ts";
import { createBoundSessions, DaemonError } from "../index.ts";

const list = (reply) =>
  createBoundSessions(scriptedDaemon({ "pr-bindings": [reply] }).options).listPrBindings();

test("rows pass through with their extras, tombstones included", async () => {
  const boundAt = "2026-11-03T08:00:00.000Z";
  const pr = { number: 7, url: "https://github.com/acme/widgets/pull/7", state: "open", boundAt };
  const extras = { sourceType: "default", busy: true, head: "4f1c2ab", promptedAt: boundAt };
  const snapshot = {
    bindings: [row("s1", { ...extras, prs: [pr] }), { sessionId: "s2", prs: [] }],
    partial: true,
    partialReason: "One workspace cannot be read.",
  };
  expect(await list(answer(200, snapshot))).toEqual(snapshot);
});

test.each([
  ["an empty body", answer(200, "")],
  ["a page of HTML", answer(200, "<html>")],
  ["null", answer(200, "null")],
  ["an array", answer(200, [])],
  ["no bindings", answer(200, { partial: false })],
  ["bindings that are no list", answer(200, { bindings: {}, partial: false })],
  ["a 204", answer(204)],
  ["a 304 that nobody asked for", answer(304)],
  ["a refusal", refuse(500, "internal_error")],
  ["no answer", connectionReset],
])("%s is thrown, and never read as no bindings", async (_, reply) => {
  await expect(list(reply)).rejects.toBeInstanceOf(DaemonError);
});

test.each([
  ["is null", null],
  ["has no id", row("")],
  ["has no list of PRs", row("s2", { prs: undefined })],
  ["has no workspace", row("s2", { workspaceCwd: undefined })],
  ["has no time", row("s2", { updatedAt: "lately" })],
  ["has an unreadable source", row("s2", { sourceType: 3 })],
  ["has only a PR with no number", row("s2", { prs: [{ url: "https://github.com/a/b/pull/1" }] })],
  ["has only a PR with a script URL", row("s2", { prs: [{ number: 1, url: "javascript:1" }] })],
])("a row that %s is left out, and the snapshot becomes partial", async (_, bad) => {
  const snapshot = await list(answer(200, { bindings: [row("s1"), bad], partial: false }));
  expect(snapshot).toMatchObject({ bindings: [row("s1")], partial: true });
});

test("a row keeps its good PRs beside a malformed one, in a partial snapshot", async () => {
  const bindings = [row("s1", { prs: [...row("s1").prs, { number: -1 }] })];
  expect(await list(answer(200, { bindings, partial: false }))).toMatchObject({
    bindings: [row("s1")],
    partial: true,
  });
});

test.each([undefined, "false", 0])("partial: %j does not claim completeness", async (partial) => {
  expect((await list(answer(200, { bindings: [], partial }))).partial).toBe(true);
});

test("an unchanged snapshot is asked for by its tag, and is the very same object", async () => {
  const daemon = scriptedDaemon({
    "pr-bindings": [
      answer(200, { bindings: [row("s1")], partial: false }, { ETag: '"1"' }),
      answer(304),
      answer(200, { bindings: [], partial: false }),
    ],
  });
  const { listPrBindings } = createBoundSessions(daemon.options);

  expect(await listPrBindings()).toBe(await listPrBindings());
  expect((await listPrBindings()).bindings).toEqual([]);
  await listPrBindings();
  const tags = daemon.requests.map(({ headers }) => headers.get("If-None-Match"));
  expect(tags).toEqual([null, '"1"', '"1"', null]);
});

import { expect, test } from "vitest";
import { readTurn, send, setbackOf, settle } from "./engine.ts";

const DAEMON = "http://daemon.test";
const session = { daemon: DAEMON, sessionId: "s", cwd: "/srv" };
const prompt = { session, key: "k", text: "CI failed." };
const ok = (value) => ({ outcome: "ok", value });
const failure = (outcome, more = {}) => ({ outcome, message: "No.", ...more });
const admitted = { outcome: "admitted", promptId: "p" };
const delivered = { outcome: "delivered", promptId: "p" };

/** A daemon that takes only the requests that it has an answer for. */
function daemonThatSays(answers: object, features?: string[]) {
  const calls = Object.entries(answers).map(([name, answer]) => [name, async () => answer]);
  const has = async (_daemon, feature) => features?.includes(feature);
  return { urls: [DAEMON], has, ...Object.fromEntries(calls) };
}

test.each([
  [delivered, admitted],
  [failure("failed", { code: "idempotency_key_voided" }), { outcome: "voided" }],
  [failure("gone", { mayHaveLanded: true }), "unclear"],
  [failure("gone"), "gone"],
  [failure("queue-full"), "refused"],
])("a prompt that is answered with %j is %j", async (answer, sent) => {
  const expected = typeof sent === "string" ? { outcome: sent, failure: answer } : sent;
  expect(await send(daemonThatSays({ prompt: answer }), prompt)).toEqual(expected);
});

const MALFORMED = {
  outcome: "unclear",
  failure: { outcome: "unavailable", message: "The daemon's answer is malformed." },
};

test.each([
  [ok(admitted), admitted],
  [ok({ outcome: "voided" }), { outcome: "voided" }],
  [ok({ outcome: "admitted" }), MALFORMED],
  [ok({ outcome: "pending", promptId: "p" }), MALFORMED],
  [failure("gone"), { outcome: "lost", failure: failure("gone") }],
  [failure("failed"), { outcome: "unclear", failure: failure("unavailable") }],
])("a durable daemon settles by its route, and %j means %j", async (answer, sent) => {
  expect(await settle(daemonThatSays({ settle: answer }, ["durable"]), prompt)).toEqual(sent);
});

test.each([
  [delivered, admitted],
  [failure("queue-full"), { outcome: "unclear", failure: failure("queue-full") }],
  [failure("gone"), { outcome: "lost", failure: failure("gone") }],
])("any other is sent the same key again, and %j means %j", async (answer, sent) => {
  expect(await settle(daemonThatSays({ prompt: answer }, []), prompt)).toEqual(sent);
});

test("nothing is sent to settle a prompt while the daemon's kind is unknown", async () => {
  expect(await settle(daemonThatSays({}), prompt)).toMatchObject({
    outcome: "unclear",
    failure: { message: "The daemon does not answer." },
  });
});

test("a prompt for a daemon that has left the config is lost, but not one for the first daemon", async () => {
  const daemons = daemonThatSays({ settle: ok(admitted) }, ["durable"]);
  const to = (daemon) => settle(daemons, { ...prompt, session: { ...session, daemon } });
  expect(await to("http://old.test")).toMatchObject({
    outcome: "lost",
    failure: { message: expect.stringContaining("http://old.test") },
  });
  expect(await to(undefined)).toEqual(admitted);
});

const retryAt = "2027-01-04T10:00:00Z";
const answered = { end: "answered", text: "", pushedPending: false };

test.each([
  [{ state: "queued" }, { end: "pending" }],
  [
    { state: "completed", resultText: "Fixed." },
    { ...answered, text: "Fixed." },
  ],
  [{ state: "completed", resultText: 7, usage: "much", pushed: "yes", pushedPending: 1 }, answered],
  [
    { state: "completed", pushedPending: true },
    { ...answered, pushedPending: true },
  ],
  [
    { state: "failed", error: "Broke." },
    { end: "failed", detail: "Broke." },
  ],
  [
    { state: "error", error: { message: "Broke." } },
    { end: "failed", detail: "Broke." },
  ],
  [
    { state: "failed", retryAt },
    { end: "failed", hold: { cause: "unknown", message: "unknown", retryAt } },
  ],
  ...["login", "lost_history"].map((cause) => [
    { state: "failed", cause, error: "Mend it." },
    { end: "failed", detail: "Mend it.", hold: { cause, message: "Mend it." } },
  ]),
  [{ state: "cancelled" }, { end: "cancelled" }],
  [
    { state: "cancelled", cause: "withdrawn" },
    { end: "cancelled", isWithdrawn: true },
  ],
  [{ state: "completed", stopReason: "cancelled" }, { end: "cancelled" }],
  ...["refusal", "max_tokens", "max_turn_requests"].map((stopReason) => [
    { state: "completed", stopReason },
    { end: "failed", detail: `It ended with ${stopReason}.` },
  ]),
])("the turn %j has ended as %j", async (turn, end) => {
  expect(await readTurn(daemonThatSays({ turn: ok(turn) }), session, "p")).toEqual(end);
});

test("a turn that cannot be read is forgotten only if the daemon says that it is gone", async () => {
  const read = (outcome) => readTurn(daemonThatSays({ turn: failure(outcome) }), session, "p");
  expect(await read("gone")).toEqual({ end: "forgotten" });
  expect(await read("failed")).toEqual({ end: "unread", failure: failure("failed") });
});

test.each([
  ["queue-full", "backpressure"],
  ["unavailable", "backpressure"],
  ["failed", "failure"],
])("%s counts as %s", (outcome, kind) => {
  const setback = setbackOf(failure(outcome, { retryAfterMs: 9 }));
  expect(setback).toEqual({ kind, reason: "No.", retryAfterMs: 9 });
});

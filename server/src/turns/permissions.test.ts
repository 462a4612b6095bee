import { DAY_MS } from "@homeward/base";
import { SessionSchema } from "@homeward/openapi";
import { expect, test } from "vitest";
import { MAX_WAITING_PERMISSIONS } from "../limits.ts";
import { startDaemon } from "../testing/daemon.fixture.ts";

const PUSH = {
  toolCall: { toolCallId: "call-1", title: "git push", kind: null, rawInput: "git push" },
  options: [{ optionId: "yes", name: "Allow", kind: "allow_once" as const }],
};
const YES = { outcome: "selected", optionId: "yes" };

async function askToPush() {
  const daemon = await startDaemon();
  const session = await daemon.createSession();
  await session.prompt("hold");
  const asked = daemon.agents.lastTurn().requestPermission(PUSH);
  const [{ requestId }] = (await session.describe()).permissions;
  const answer = (outcome: object) =>
    daemon.post(`${session.path}/permission/${requestId}`, { outcome });
  const resolutions = async () =>
    (await session.transcript())
      .filter((event) => event.type === "permission_resolved")
      .map((event) => event.data);
  return { daemon, session, asked, requestId, answer, resolutions };
}

test("a request that nobody watches waits and is shown, and the first answer counts", async () => {
  const { daemon, session, asked, requestId, answer, resolutions } = await askToPush();
  await session.detach();

  await daemon.clock.advance(DAY_MS);
  expect(SessionSchema.parse(await session.describe()).permissions).toMatchObject([
    { requestId, toolCall: { title: "git push" } },
  ]);

  expect((await answer(YES)).status).toBe(200);
  expect(await asked).toEqual(YES);
  expect((await answer({ outcome: "cancelled" })).body.code).toBe("permission_not_found");
  expect(await resolutions()).toEqual([{ requestId, outcome: YES }]);
});

test("an option that was not offered, or an answer that cannot be stored, leaves it waiting", async () => {
  const { daemon, session, answer } = await askToPush();

  expect((await answer({ ...YES, optionId: "always" })).body.code).toBe("invalid_option_id");
  daemon.disk.fill();
  expect((await answer(YES)).body.code).toBe("storage_unavailable");

  expect((await session.describe()).permissions).toHaveLength(1);
});

test.each(["cancel", "close", "crash"])(
  "a request is resolved as cancelled by a %s",
  async (end) => {
    const { daemon, session, requestId, resolutions } = await askToPush();

    if (end === "cancel") await daemon.post(`${session.path}/cancel`);
    if (end === "close") await daemon.request("DELETE", session.path);
    if (end === "crash") await daemon.crash();

    expect(await resolutions()).toEqual([{ requestId, outcome: { outcome: "cancelled" } }]);
    expect((await session.describe()).permissions).toEqual([]);
  },
);

test("a request with deeply nested input does not keep its turn from ending", async () => {
  const { daemon, session } = await askToPush();
  const rawInput = JSON.parse(`${"[".repeat(1100)}${"]".repeat(1100)}`);
  daemon.agents.lastTurn().requestPermission({ ...PUSH, toolCall: { toolCallId: "2", rawInput } });

  await daemon.post(`${session.path}/cancel`);

  expect(await session.describe()).toMatchObject({ pendingTurns: 0, permissions: [] });
});

test("a flood of requests is cancelled past the limit", async () => {
  const { daemon, session } = await askToPush();
  const ask = () => daemon.agents.lastTurn().requestPermission(PUSH);

  const answers = Array.from({ length: 100 }, ask);

  expect(await answers.at(-1)).toEqual({ outcome: "cancelled" });
  expect((await session.describe()).permissions).toHaveLength(MAX_WAITING_PERMISSIONS);
});

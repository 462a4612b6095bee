import type { World } from "@homeward/conformance/world";
import { expect, test } from "vitest";
import { followedPr, reasons } from "./story.fixture.ts";

/** Adds fields to what the daemon says of each turn. */
function reportTurnsWith(world: World, fields: object) {
  return world.intercept(async (request, next) => {
    const response = await next(request);
    if (!request.url.includes("/turns/")) return response;
    return Response.json({ ...((await response.json()) as object), ...fields });
  });
}

test("an event ends with the commits pushed, the reply's first line, the tokens and the cost", async () => {
  const { world, pr } = await followedPr();
  world.daemon.agent.on("[GitHub]", {
    kind: "reply",
    text: "\n Fixed the import.\r\nIt was unused.",
  });
  const stop = reportTurnsWith(world, { pushedPending: true });
  pr.failCheck("lint");
  await world.poll(2);
  expect(await reasons(world)).toEqual(["admitted"]);

  stop();
  const pushed = { count: 1, commits: [{ sha: "0123456789abcdef", subject: "Drop an import" }] };
  const usage = { tokens: 12_345, cost: { amount: 0.418, currency: "USD" } };
  reportTurnsWith(world, { pushed, usage });
  await world.poll();
  await world.restart();
  expect((await world.events())[0]!.outcome).toEqual({
    summary: 'Pushed 0123456. "Fixed the import." (12,345 tokens, 0.42 USD)',
    ...{ reply: "Fixed the import.", pushed, usage },
  });
});

test("what a daemon does not report, or reports in another shape, is left out", async () => {
  const { world, pr } = await followedPr();
  world.daemon.agent.on("[GitHub]", { kind: "reply", text: "Done." });
  reportTurnsWith(world, { pushed: true, usage: { cost: "high" } });
  pr.comment("reviewer", "Hello.");
  await world.poll(2);
  expect((await world.events())[0]!.outcome).toEqual({ summary: '"Done."', reply: "Done." });
});

test.each([
  [true, ['acme/widgets#1 (ci_failure): "Done."']],
  [false, []],
])("with fixes: %s, a fix is told once or never, and a merge is no fix", async (fixes, texts) => {
  const told: string[] = [];
  const outlets = { command: async (news) => void told.push(...news.map(({ text }) => text)) };
  const { world, pr } = await followedPr({ notify: { outlets, fixes } });
  world.daemon.agent.on("[GitHub]", { kind: "reply", text: "Done." });
  pr.failCheck("lint");
  await world.poll(2);
  await world.restart();
  pr.merge();
  await world.poll(3);
  expect([told, await reasons(world)]).toEqual([texts, ["turn_ended", "turn_ended"]]);
});

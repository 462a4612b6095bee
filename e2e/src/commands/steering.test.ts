import { expect, test } from "vitest";
import { afterPoll, boundSession, gitHubUser } from "../user/github-user.fixture.ts";

async function following(channelSettings = {}) {
  const user = await gitHubUser(channelSettings);
  const { client } = await user.serve();
  await boundSession(client, user.pr);
  const output = async (...args: string[]) => (await user.run(args)).stdout;
  const events = async (...args: string[]) =>
    JSON.parse(await output("events", "--json", ...args)).events;
  return { ...user, client, output, events };
}

test("an event whose turn failed is listed as dead, and replay delivers it again", async () => {
  const user = await following();
  user.agent.on("Rename it", { kind: "fail", message: "The model is overloaded." });
  user.pr.comment("reviewer", "Rename it, please.");
  await expect.poll(() => user.events("--state", "dead")).toHaveLength(1);

  expect(await user.output("events", "--pr", "#9517")).toMatch(
    /acme\/widgets#9517 +comment by reviewer +dead +.*overloaded/,
  );
  expect(await user.events("--pr", "acme/gears#9517")).toEqual([]);
  expect(await user.output("status")).toContain("homeward replay --pr acme/widgets#9517");

  user.agent.on("Rename it", { kind: "reply", text: "Renamed." });
  expect(await user.output("replay")).toContain("Replaying 1 event");
  await expect.poll(() => user.promptsWith("Rename it")).toHaveLength(2);
  expect(await user.output("replay")).toBe("There is no dead event to replay.\n");
  expect(await user.run(["replay", "999"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("999"),
  });
});

test("a paused pull request holds its failure until it is resumed", async () => {
  const user = await following();
  await afterPoll(user.client);
  expect(await user.output("pause", "9517")).toContain("Paused acme/widgets#9517.");
  user.pr.failCheck("lint-styles");
  await expect.poll(() => user.events()).toMatchObject([{ state: "waiting", reason: "paused" }]);
  expect(await user.output("status")).toContain("acme/widgets#9517 was paused by hand.");
  expect(user.promptsWith("lint-styles")).toEqual([]);

  expect(await user.output("resume", user.pr.url)).toContain("Resumed acme/widgets#9517");
  await expect.poll(() => user.promptsWith("lint-styles")).toHaveLength(1);
  expect((await user.run(["pause", "1234"])).code).toBe(1);
  expect((await user.run(["pause", "javascript:alert(1)"])).code).toBe(2);
});

test("a sender who waits is heard once allowed", async () => {
  const user = await following({ senderPolicy: "pairing" });
  user.pr.comment("outsider", "Could this log the cause?");
  await expect.poll(() => user.output("status")).toContain("homeward allow outsider");
  expect(user.promptsWith("log the cause")).toEqual([]);

  expect(await user.output("allow", "outsider")).toBe("outsider is now heard on github.\n");
  await expect.poll(() => user.promptsWith("log the cause")).toHaveLength(1);
});

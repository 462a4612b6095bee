import { unwrap } from "@homeward/sdk";
import { expect, test } from "vitest";
import { followedPr, news, pollFor, reasons } from "./story.fixture.ts";

type Story = Awaited<ReturnType<typeof followedPr>>;

const prWatchEvents = ["ci_failure", "merge_conflict", "state_change"];
const alerts = ({ session }: Story) => news(session).filter((each) => each === "CI failed").length;
const statusOf = async ({ world }: Story) => (await world.status()).prs[0]!;
const steer = ({ world, pr }: Story, verb: "pause" | "resume") =>
  unwrap(world.channels.POST(`/channels/${verb}`, { body: { pr: pr.url } }));

async function failAgain({ world, pr }: Story, times: number) {
  for (let count = 0; count < times; count += 1) {
    pr.push();
    pr.failCheck("lint");
    await world.poll();
  }
}

async function pausedPr() {
  const story = await followedPr({
    channel: { prWatchEvents, maxAutoWakes: 2, allowedBots: ["linter"] },
  });
  await failAgain(story, 3);
  return story;
}

test("after five wakes in a row the PR is paused, across a restart, and status says why", async () => {
  const story = await followedPr({ channel: { prWatchEvents } });
  await failAgain(story, 6);
  await story.world.restart();
  await story.world.poll(2);

  expect(alerts(story)).toBe(5);
  expect(await statusOf(story)).toMatchObject({
    paused: "wake_limit",
    autoWakes: 5,
    waitingEvents: 1,
  });
  expect((await reasons(story.world)).at(-1)).toBe("paused");
});

test("conflicts and bots count towards the limit, and wait behind it", async () => {
  const channel = { prWatchEvents, maxAutoWakes: 2, allowedBots: ["linter"] };
  const { world, pr } = await followedPr({ channel });
  pr.conflict();
  await world.poll(2);
  for (const body of ["A finding.", "Another."]) {
    pr.comment("linter[bot]", body);
    await world.poll(2);
  }

  expect(await reasons(world)).toEqual(["turn_ended", "turn_ended", "paused"]);
});

test.each<[string, (story: Story) => unknown]>([
  ["another person's comment", ({ pr }) => pr.comment("reviewer", "Try the other way.")],
  ["an /agent comment", ({ pr }) => pr.comment("maintainer", "/agent carry on.")],
  ["a prompt that the user types", ({ session }) => session.type("Carry on.")],
  ["homeward resume", (story) => steer(story, "resume")],
])("%s resets the count, and the waiting alert goes out", async (_, act) => {
  const story = await pausedPr();
  await story.world.clock.advance(1000);
  await act(story);
  await story.world.poll(3);

  expect(alerts(story)).toBe(3);
  expect((await statusOf(story)).paused).toBeUndefined();
});

test.each<[string, (story: Story) => unknown]>([
  ["a refused sender's comment", ({ pr }) => pr.comment("outsider", "Carry on.")],
  ["an allowed bot's comment", ({ pr }) => pr.comment("linter[bot]", "Carry on.")],
  ["a comment under the shared login", ({ pr }) => pr.comment("maintainer", "Carry on.")],
])("%s does not", async (_, act) => {
  const story = await pausedPr();
  await act(story);
  await story.world.poll(3);

  expect(alerts(story)).toBe(2);
});

test("a pause does not turn a waiting alert into a dead one, however long it lasts", async () => {
  const story = await pausedPr();
  await pollFor(story.world, 250);

  expect((await reasons(story.world)).at(-1)).toBe("paused");
});

test("a merge is reported though the PR is paused", async () => {
  const { world, pr, session } = await pausedPr();
  pr.merge();
  await world.poll(2);

  expect(news(session).at(-1)).toBe("PR merged");
});

test("a PR that is paused by hand holds its alerts until it is resumed", async () => {
  const story = await followedPr({ channel: { prWatchEvents } });
  expect(await steer(story, "pause")).toMatchObject({ paused: "by_hand" });
  await failAgain(story, 1);
  expect(alerts(story)).toBe(0);

  await steer(story, "resume");
  await story.world.poll();
  expect(alerts(story)).toBe(1);
});

test("comments still arrive while an alert waits whose kind is no longer watched", async () => {
  const story = await pausedPr();
  const { world, pr, session } = story;
  world.config.prWatchEvents = ["ready_to_merge"];
  await world.restart();
  pr.failCheck("types");
  pr.comment("reviewer", "Please look again.");
  await world.poll();

  expect(news(session)).toContain("New comment by @reviewer");
});

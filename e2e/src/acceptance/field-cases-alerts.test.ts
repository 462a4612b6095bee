import { MINUTE_MS } from "@homeward/base";
import { clientOf, createWorld, networkError } from "@homeward/conformance/world";
import { unwrap } from "@homeward/sdk";
import { describe, expect, test } from "vitest";
import {
  checksIn,
  followedPr,
  isPrompt,
  news,
  onlyPrompt,
  PUBLIC,
  reasons,
  requestsDuring,
} from "./story.fixture.ts";

// Failures that users of similar tools have reported, with alerts.

test("a CI alert whose send errors is delivered once after a restart", async () => {
  const { world, pr, session } = await followedPr();
  const heal = world.intercept((request, next) =>
    isPrompt(request) ? Promise.reject(networkError("ECONNRESET")) : next(request),
  );
  pr.failCheck("lint");
  await world.poll();
  heal();
  await world.restart();
  await world.poll(3);

  expect(news(session)).toEqual(["CI failed"]);
});

test("while CI stays red, a comment and a conflict are both delivered", async () => {
  const { world, pr, session } = await followedPr();
  pr.failCheck("lint");
  await world.poll(2);
  pr.comment("reviewer", "Hello.");
  pr.conflict();
  await world.poll(3);

  expect(news(session)).toEqual(["CI failed", "New comment by @reviewer", "Merge conflict"]);
});

test("a head that fails while the agent is busy replacing it raises no alert", async () => {
  const { world, pr, session } = await followedPr({ channel: { prWatchEvents: ["ci_failure"] } });
  await session.hold();
  pr.failCheck("lint");
  await world.poll();
  const secondHead = pr.push();
  await session.release();
  await world.poll(2);
  expect(await reasons(world)).toEqual(["head_gone"]);

  pr.failCheck("lint");
  await world.poll();
  expect(onlyPrompt(session)).toContain(`Head: ${secondHead}`);
});

test.each(["classic", "fine-grained"] as const)(
  "with a %s token, a superseded run's failure raises nothing, and a real one later does",
  async (tokenKind) => {
    const { world, pr, session } = await followedPr({ github: { tokenKind } });
    pr.failCheck("lint");
    pr.startWorkflowRun();
    pr.passCheck("lint");
    await world.poll(3);
    expect(session.received()).toEqual([]);

    pr.failCheck("unit");
    await world.poll();
    expect(onlyPrompt(session).match(/Check: .*/g)).toEqual(["Check: CI / unit"]);
  },
);

test("after a rate limit nothing is asked until its reset, and nothing is lost", async () => {
  const { world, pr, session } = await followedPr({ channel: PUBLIC });
  world.github.limit({ form: "quota", resource: "graphql", waitMs: 20 * MINUTE_MS });
  pr.comment("reviewer", "Hello.");
  pr.failCheck("lint");
  await world.poll();
  await world.restart();
  expect(await requestsDuring(world, () => world.poll(18))).toEqual([]);

  await world.poll(3);
  expect(news(session).sort()).toEqual(["CI failed", "New comment by @reviewer"]);
});

test.each(["acme/gadgets", "other/widgets"])(
  "after the repository becomes %s, the same binding gets one alert",
  async (name) => {
    const { world, pr, session, repository } = await followedPr();
    repository.rename(name);
    pr.failCheck("lint");
    await world.poll(2);
    await world.restart();
    await world.poll(2);

    expect(onlyPrompt(session)).toContain(`CI failed: pull request ${name}#${pr.number}`);
  },
);

test("a conflict that appears while the agent waits for a permission arrives afterwards", async () => {
  const { world, pr, session } = await followedPr();
  world.daemon.agent.on("Push it.", { kind: "shell", command: "git push", ask: true });
  await session.type("Push it.");
  pr.conflict();
  await world.poll(3);
  expect(await reasons(world)).toEqual(["session_busy"]);

  const client = clientOf(world.daemon);
  const { sessions } = await unwrap(client.GET("/sessions"));
  const path = { id: session.id, requestId: sessions[0]!.permissions[0]!.requestId };
  const body = { outcome: { outcome: "selected", optionId: "proceed_once" } } as const;
  await unwrap(client.POST("/session/{id}/permission/{requestId}", { params: { path }, body }));
  await world.poll();
  expect(news(session)).toEqual(["Merge conflict"]);
});

test("a merge between the binding and the first poll is one state change", async () => {
  const world = await createWorld();
  const pr = world.openPull();
  const session = await world.startSession();
  await session.bind(pr);
  pr.merge();
  await world.poll(3);

  expect(news(session)).toEqual(["PR merged"]);
});

test("another app's title, summary and text, and a status's description, are in the prompt", async () => {
  const { world, pr, session } = await followedPr();
  const output = {
    title: "2 licences refused",
    summary: "left-pad is GPL",
    text: "See the policy.",
  };
  pr.failCheck("licences", { workflow: null, output });
  pr.setStatus("ci/external", "failure", "The build ran out of memory");
  await world.poll();

  for (const words of [...Object.values(output), "The build ran out of memory"]) {
    expect(onlyPrompt(session)).toContain(words);
  }
});

describe.each(["classic", "fine-grained"] as const)("with a %s token", (tokenKind) => {
  const channel = { prWatchEvents: ["ci_failure", "ci_passed", "merge_conflict", "state_change"] };
  const followed = () => followedPr({ github: { tokenKind }, channel });

  test("a job at its time limit is one prompt with the cause, and a cancelled run is none", async () => {
    const { world, pr, session } = await followed();
    pr.failCheck("lint", { workflow: "Lint", conclusion: "cancelled", tookMs: 7 * MINUTE_MS });
    await world.poll(2);
    expect(session.received()).toEqual([]);

    pr.timeOutCheck("unit");
    await world.poll();
    expect(onlyPrompt(session)).toMatch(/CI \/ unit\nResult: timed_out.*time limit/s);
    await world.poll(2);
    expect(checksIn(session)).toEqual([["unit"]]);
  });

  test("a slower job's failure on the same head comes too, and each is in one prompt", async () => {
    const { world, pr, session } = await followed();
    for (const name of ["unit", "docs"]) pr.startCheck(name);
    pr.failCheck("lint");
    await world.poll(2);
    pr.failCheck("unit");
    await world.poll();
    await world.restart();
    pr.passCheck("docs");
    await world.poll(2);

    expect(checksIn(session)).toEqual([["lint"], ["unit"]]);
  });

  test("an ejection from the merge queue is one prompt; joining is none, and merging one", async () => {
    const { world, pr, session } = await followed();
    pr.passCheck("unit");
    const queue = pr.enqueue();
    await world.poll(2);
    queue.failCheck("integration", { log: "##[error]Two migrations are numbered 7" });
    pr.dequeue("failed_checks");
    await world.poll();
    expect(onlyPrompt(session)).toMatch(/merge queue.*CI \/ integration.*numbered 7/s);

    await world.restart();
    await world.poll(2);
    pr.enqueue();
    await world.poll(2);
    pr.merge();
    await world.poll(2);
    expect(news(session)).toEqual(["CI failed", "PR merged"]);
  });

  test.each([
    ["is the only one after a push", true],
    ["follows a green one", false],
  ])("a workflow that never starts and %s is told at the next poll", async (_, isAlone) => {
    const { world, pr, session } = await followed();
    pr.passCheck("lint");
    if (isAlone) pr.push();
    await world.poll(2);
    pr.breakWorkflow("Release");
    await world.poll();

    expect(onlyPrompt(session)).toMatch(/Check: Release.*could not start/s);
  });

  test("a suite that ends after its jobs is seen, whether it fails or passes", async () => {
    const { world, pr, session } = await followed();
    pr.setWorkflow("running");
    pr.failCheck("unit", { conclusion: "cancelled" });
    await world.poll(2);
    expect(session.received()).toEqual([]);
    pr.setWorkflow("failure");
    await world.poll();
    expect(checksIn(session)).toEqual([["unit"]]);

    pr.push();
    pr.setWorkflow("running");
    pr.passCheck("unit");
    await world.poll(2);
    expect(news(session)).toEqual(["CI failed"]);
    pr.setWorkflow("success");
    await world.poll();
    expect(news(session)).toEqual(["CI failed", "CI passed"]);
  });

  test("a run or a job that only awaits approval does not keep CI from passing", async () => {
    const { world, pr, session } = await followed();
    pr.failCheck("unit");
    await world.poll();
    pr.push();
    pr.setWorkflow("action_required", "Copilot code review");
    pr.startCheck("deploy", { workflow: "Deploy", awaitsApproval: true });
    pr.passCheck("unit");
    await world.poll();

    expect(news(session)).toEqual(["CI failed", "CI passed"]);
  });

  test("another app's failure is seen beside a superseded run's, and so is its end", async () => {
    const { world, pr, session } = await followed();
    pr.failCheck("lint");
    pr.startWorkflowRun();
    pr.passCheck("lint");
    pr.failCheck("scanner", { workflow: null });
    await world.poll();
    pr.startCheck("scanner", { workflow: null });
    await world.poll();
    expect(news(session)).toEqual(["CI failed"]);

    pr.passCheck("scanner", { workflow: null });
    await world.poll();
    expect(news(session)).toEqual(["CI failed", "CI passed"]);
  });
});

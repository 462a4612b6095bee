import { MINUTE_MS } from "@homeward/base";
import { clientOf, createWorld, networkError } from "@homeward/conformance/world";
import { unwrap } from "@homeward/sdk";
import { expect, test } from "vitest";
import {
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

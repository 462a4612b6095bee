import { createBoundSessions, unwrap } from "@homeward/sdk";
import { expect, test } from "vitest";
import { boundSession, gitHubUser, untilDormant } from "../user/github-user.fixture.ts";

test("after SIGKILL queued prompts arrive once, the running one again under a notice, and keys hold", async () => {
  const user = await gitHubUser();
  user.agent.on("Running task", { kind: "hold", gate: "work" });
  const before = await user.serve();
  const sessionId = await boundSession(before.client, user.pr);

  const texts = ["Running task", "Queued task 1", "Queued task 2", "Queued task 3"];
  async function sendAll(daemon) {
    const { deliverPrompt } = createBoundSessions(daemon);
    const admissions = [];
    for (const text of texts) admissions.push(await deliverPrompt(sessionId, text, `key ${text}`));
    return admissions;
  }
  const admissions = await sendAll(before);
  expect(admissions.map(({ outcome }) => outcome)).toEqual(texts.map(() => "delivered"));
  await expect.poll(() => user.promptsWith("Running task")).toHaveLength(1);

  await before.stop("SIGKILL");
  expect(user.promptsWith("Queued task")).toEqual([]);
  user.agent.on("Running task", { kind: "reply", text: "Finished this time." });
  const after = await user.serve();
  await untilDormant(after.client, sessionId);

  expect(await sendAll(after)).toEqual(admissions);
  await untilDormant(after.client, sessionId);
  expect(user.agent.prompts().map(({ text }) => text)).toEqual([
    "Open a PR.",
    "Running task",
    expect.stringMatching(/^.*(restart|interrupted|cut short).*Running task$/s),
    "Queued task 1",
    "Queued task 2",
    "Queued task 3",
  ]);
  const path = { id: sessionId, promptId: admissions[0].promptId };
  expect(
    await unwrap(after.client.GET("/session/{id}/turns/{promptId}", { params: { path } })),
  ).toMatchObject({ state: "completed", resultText: "Finished this time." });
});

import { unwrap } from "@homeward/sdk";
import type { Narrator } from "./narrator.ts";
import { createObserver } from "./observer.ts";
import { COMMENT, FAILED_CHECK, OUTSIDER_COMMENT, PULL, REVIEW, TASK } from "./script.ts";
import type { Stage } from "./stage.ts";

/** Plays the story, and returns the bodies of whatever was posted to the pull request. */
export async function playStory(
  stage: Stage,
  narrator: Narrator,
  signal: AbortSignal,
): Promise<string[]> {
  const { github, daemon } = stage;
  const pr = github.repository("acme/widgets").openPull(PULL);

  narrator.scene(
    `You give a session a task. It is bound to acme/widgets#${pr.number}, and sleeps.`,
  );
  const observer = createObserver(stage, await startSession(stage, pr), narrator, signal);
  await observer.seeTurn();

  narrator.scene("CI fails. The session wakes, with the part of the log that shows why.");
  pr.failCheck("test", FAILED_CHECK);
  await observer.seeTurn();

  narrator.scene("A reviewer comments.");
  pr.passCheck("test");
  pr.comment("reviewer", COMMENT);
  await observer.seeTurn();

  narrator.scene("The reviewer asks for a change on one line.");
  pr.review("reviewer", REVIEW);
  await observer.seeTurn();

  narrator.scene("Someone who cannot push to the repository comments.");
  pr.comment("outsider", OUTSIDER_COMMENT);
  await observer.seeIgnored();

  narrator.scene("The daemon is killed with SIGKILL, and comes back.");
  await daemon.stop("SIGKILL");
  await daemon.start();
  await observer.seePolls(1);
  narrator.remark("It is polling again, with the same session and the same binding.");

  narrator.scene("The base branch moves, and a conflict appears.");
  pr.conflict();
  await observer.seeTurn();

  narrator.scene("The pull request is merged.");
  pr.resolveConflict();
  pr.merge();
  await observer.seeTurn();

  await observer.seePolls(2);
  return pr.posted();
}

async function startSession(
  { daemon: { client } }: Stage,
  { number, url }: { number: number; url: string },
): Promise<string> {
  const session = await unwrap(client.POST("/session", { body: { sessionScope: "thread" } }));
  const params = {
    path: { id: session.sessionId },
    header: { "X-Qwen-Client-Id": session.clientId },
  };
  const prompt = [{ type: "text" as const, text: TASK }];
  await unwrap(client.POST("/session/{id}/prompt", { params, body: { prompt } }));
  await unwrap(client.PATCH("/session/{id}/metadata", { params, body: { pr: { number, url } } }));
  await unwrap(client.POST("/session/{id}/detach", { params }));
  return session.sessionId;
}

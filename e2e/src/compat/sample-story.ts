import { join } from "node:path";
import { createWorld, type World, type WorldSession } from "@homeward/conformance/world";
import { unwrap } from "@homeward/sdk";
import type { StubPull } from "@homeward/testkit/github-stub";

export const SAMPLE_CHANNEL = {
  type: "github",
  deliverToBoundSessions: true,
  prWatchEvents: ["ci_failure", "merge_conflict", "head_change", "state_change"],
  senderPolicy: "pairing",
  allowedUsers: ["reviewer"],
  publicReplies: true,
  multiSession: true,
};

/** A story that leaves events and turns in most of their states. */
export async function playSample(): Promise<{ world: World; pr: StubPull; working: WorldSession }> {
  const world = await createWorld({ channel: SAMPLE_CHANNEL });
  const [pr, dropped] = [world.openPull(), world.openPull()];
  const issue = world.github.repository().openIssue({ author: "reviewer" });
  const working = await world.startSession();
  const unbound = await world.startSession();
  const archived = await world.startSession();
  await working.bind(pr);
  await unbound.bind(dropped);
  await archived.bind(pr);
  await archived.archive();
  await world.poll();

  world.daemon.agent.on("too much", { kind: "fail", message: "The model is out of credit." });
  await unbound.unbind(dropped);
  pr.failCheck("lint", { log: "##[error]upload.ts: unused variable" });
  pr.review("reviewer", {
    body: "Nearly.",
    comments: [{ path: "upload.ts", line: 3, body: "重试?" }],
  });
  issue.comment("reviewer", "@maintainer is this still so?");
  await world.poll(3);
  pr.comment("reviewer", "This asks too much.");
  pr.comment("outsider", "May I be heard?");
  await world.poll(3);

  await unwrap(world.channels.POST("/channels/allow", { body: { sender: "contributor" } }));
  await unwrap(world.channels.POST("/channels/pause", { body: { pr: pr.url } }));
  await working.hold();
  pr.conflict();
  pr.comment("contributor", "This one is queued behind a running turn.");
  await world.poll(2);
  return { world, pr, working };
}

/** What format 1 had no place for: a terminal and its turn, a look-up that waits, and a hold. */
async function playOn(world: World): Promise<void> {
  const { agent, clone, terminals, workspace } = world.daemon;
  const [pr, unbound] = [world.openPull(), world.openPull()];
  const session = await world.startSession();
  await session.bind(pr);
  const terminal = terminals.open("claude", agent.conversationOf(session.id) ?? "", workspace);
  await terminal.announce();
  pr.comment("reviewer", "This one goes to a terminal.");
  await world.poll(2);
  await terminal.quit();

  clone.isGhDown = true;
  const command = `cd ${clone.addTree(unbound)} && gh pr create --fill`;
  agent.on("Open it.", { kind: "shell", command, result: { output: unbound.url, exitCode: 0 } });
  await (await world.startSession()).type("Open it.");

  agent.on("logged out", { kind: "fail", message: "Log in first.", cause: "login" });
  pr.comment("reviewer", "This one finds the agent logged out.");
  await world.poll(3);
}

/** Saves both databases at the end of the whole story. */
export async function saveSample(folder: string): Promise<void> {
  const { world } = await playSample();
  await playOn(world);
  for (const [name, { disk }] of Object.entries({ daemon: world.daemon, adapter: world.adapter })) {
    disk.database.prepare("VACUUM INTO ?").run(join(folder, `${name}.db`));
  }
}

import { MINUTE_MS } from "@homeward/base";
import type { Schemas } from "@homeward/sdk";
import type { GitHubStub, StubPull, StubSubject } from "@homeward/testkit/github-stub";
import { type AgentTurn, clientOf, type DaemonHost, type ShellCall } from "../../world/index.ts";
import type { Step } from "../scenario/scenario.ts";
import { fieldOf, type Journal } from "./journal.ts";
import { limitTo, reportHeads } from "./profile.ts";
import { at, type Run } from "./run.ts";
import { type Settled, settle } from "./settle.ts";
import { playStep } from "./steps.ts";
import { tapWire } from "./wire.ts";

/** A client whose answer was lost can only expire. */
const CLIENT_EXPIRY_MS = 6 * MINUTE_MS;

/** All that a scenario left behind. Nothing in it comes from inside the adapter or a daemon. */
export interface Played extends Journal, Settled {
  github: GitHubStub;
  pulls: StubPull[];
  subjects: StubSubject[];
  /** The tags of the reviews that are still pending. */
  drafts: string[];
  /** The text of every prompt that an agent received. */
  received: string[];
  /** Those of them that met a fault of the model. */
  unanswered: string[];
  /** For each prompt that got a 202 and reached no agent, what its daemon says of the turn now. */
  missingTurns: Map<unknown, Schemas["Turn"] | undefined>;
  /** The sessions that were prompted over ACP while a terminal had them. */
  heldTwice: string[];
  /** What the agents of this process did, by their own record. */
  turns: AgentTurn[];
  shellCalls: ShellCall[];
  /** The bindings after all is over, if an agent has called gh. */
  lastRows: Schemas["PrBinding"][];
  /** The sessions that are live after all is over. */
  live: string[];
  /** The daemons run on the scenario's clock, and their agents act at once. */
  isInProcess: boolean;
}

export async function play(run: Run, steps: Step[]): Promise<Played> {
  const { world } = run;
  const { setUp } = run.journal;
  const daemonUrls = world.daemons.map(({ baseUrl }) => baseUrl);
  const { profile } = setUp;
  world.intercept(profile === "durable" ? reportHeads(run.heads) : limitTo(profile, daemonUrls));
  const wire = tapWire(run);
  for (const step of steps) await playStep(run, wire, step);
  const settled = await settle(run, wire);
  await world.clock.advance(CLIENT_EXPIRY_MS);

  const received = world.daemons.flatMap(({ agent }) => agent.prompts().map(({ text }) => text));
  return {
    ...run.journal,
    ...settled,
    github: world.github,
    pulls: run.pulls,
    subjects: run.subjects,
    drafts: run.drafts.map(({ tag }) => tag),
    received,
    unanswered: world.daemons.flatMap(({ agent, terminals }) => [
      ...agent.prompts().flatMap((prompt) => ("metFault" in prompt ? prompt.text : [])),
      ...(terminals?.unanswered() ?? []),
    ]),
    heldTwice: world.daemons.flatMap(({ terminals }) => terminals?.heldTwice ?? []),
    turns: world.daemons.flatMap(({ agent }) => agent.turns?.() ?? []),
    shellCalls: world.daemons.flatMap(({ agent }) => agent.shellCalls?.() ?? []),
    lastRows: await lastRows(run),
    missingTurns: await askAfterMissingTurns(run, received),
    live: (await Promise.all(world.daemons.map(liveSessions))).flat(),
    isInProcess: world.daemon.disk !== undefined,
  };
}

async function lastRows({ world, journal }: Run): Promise<Schemas["PrBinding"][]> {
  if (!journal.deeds.some((deed) => deed.do.startsWith("gh-"))) return [];
  const answers = world.daemons.map((daemon) => clientOf(daemon).GET("/sessions/pr-bindings"));
  return (await Promise.all(answers)).flatMap(({ data }) => data?.bindings ?? []);
}

async function askAfterMissingTurns(
  { world, journal }: Run,
  received: string[],
): Promise<Played["missingTurns"]> {
  const turns: Played["missingTurns"] = new Map();
  for (const { daemon = 0, sessionId = "", text, served } of journal.calls) {
    if (text === undefined || served?.status !== 202) continue;
    if (received.some((prompt) => prompt.includes(text))) continue;
    const promptId = String(fieldOf(served, "promptId"));
    const params = { path: { id: sessionId, promptId } };
    const { data } = await clientOf(at(world.daemons, daemon)).GET(
      "/session/{id}/turns/{promptId}",
      { params },
    );
    turns.set(promptId, data);
  }
  return turns;
}

/** A daemon that cannot list its sessions is judged by its detach requests alone. */
async function liveSessions(daemon: DaemonHost): Promise<string[]> {
  const running = daemon.agent.running?.();
  if (running !== undefined) return running.map(String);
  const { data } = await clientOf(daemon).GET("/sessions");
  return (data?.sessions ?? [])
    .filter(({ state }) => state === "live")
    .map(({ sessionId }) => sessionId);
}

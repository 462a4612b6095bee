import { DaemonError, type Schemas } from "@homeward/sdk";
import { clientOf, type DaemonHost, untilQuiet } from "../../world/index.ts";
import type { PersonStep } from "../scenario/scenario.ts";
import type { Deed } from "./journal.ts";
import type { Run } from "./run.ts";

type Answer = Extract<PersonStep, { do: "permit" }>["answer"];

/** By the agents' own record: the sessions whose agent waits for a permission. */
export function asking({ agent }: DaemonHost): string[] {
  const waiting = agent.shellCalls?.().filter(({ permission }) => permission === "waiting") ?? [];
  return waiting.map(({ sessionId }) => String(sessionId));
}

/** The sessions that take up a place in the daemon's pool. */
export function atWork(daemon: DaemonHost): string[] | undefined {
  const waiting = asking(daemon);
  return daemon.agent
    .running?.()
    .map(String)
    .filter((sessionId) => !waiting.includes(sessionId));
}

/** None if the daemon is down, or dies meanwhile. */
export async function listSessions(daemon: DaemonHost): Promise<Schemas["Session"][]> {
  try {
    return (await clientOf(daemon).GET("/sessions")).data?.sessions ?? [];
  } catch (error) {
    if (daemon.isUp()) throw error;
    return [];
  }
}

export function hasAsked({ agent }: DaemonHost): boolean {
  return agent.shellCalls?.().some(({ permission }) => permission !== undefined) ?? false;
}

/** Answers the first request that a daemon shows, and says whether there was one. */
export async function permit(run: Run, answer: Answer): Promise<boolean> {
  for (const daemon of run.world.daemons.filter(hasAsked)) {
    for (const { sessionId, permissions } of await listSessions(daemon)) {
      if (permissions[0] === undefined) continue;
      await answerRequest(run, daemon, sessionId, permissions[0], answer);
      return true;
    }
  }
  return false;
}

async function answerRequest(
  { world, journal, note }: Run,
  daemon: DaemonHost,
  sessionId: string,
  { requestId, toolCall: { toolCallId }, options }: Schemas["PermissionRequest"],
  answer: Answer,
): Promise<void> {
  const kind = answer === "allow" ? "allow_once" : "reject_once";
  const optionId = options.find((option) => option.kind === kind)?.optionId ?? "";
  const deed: Deed = { do: `permit-${answer}`, atMs: world.clock.now(), sessionId, toolCallId };
  const isAwaited = asking(daemon).includes(sessionId);
  // The agent of a parked turn has ended, so no answer can be for its call.
  if (isAwaited) journal.deeds.push(deed);
  journal.marks.add(isAwaited ? `story: permit ${answer}` : "rare: a parked turn is answered");
  note(`the user answers ${toolCallId}: ${answer}`);
  try {
    const { response } = await clientOf(daemon).POST("/session/{id}/permission/{requestId}", {
      params: { path: { id: sessionId, requestId } },
      body: { outcome: { outcome: "selected", optionId } },
    });
    await untilQuiet();
    if (response.ok && daemon.isUp()) deed.doneAtMs = world.clock.now();
  } catch (error) {
    if (!(error instanceof DaemonError)) throw error;
  }
}

/** A millisecond on either side keeps it apart from the turns before and after it. */
export function switchBranch({ world, journal, note }: Run): void {
  const branch = world.daemon.clone?.branch() === "main" ? "other-work" : "main";
  world.clock.jump(1);
  for (const { clone } of world.daemons) clone?.switchTo(branch);
  journal.deeds.push({ do: "switch", atMs: world.clock.now() });
  world.clock.jump(1);
  note(`the user switches the checkout to ${branch}`);
}

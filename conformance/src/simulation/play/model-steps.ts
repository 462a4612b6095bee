import { MINUTE_MS } from "@homeward/base";
import { DaemonError } from "@homeward/sdk";
import type { Step } from "@homeward/testkit/scripted-agent";
import { clientOf } from "../../world/index.ts";
import type { ModelStep } from "../scenario/scenario.ts";
import type { Run } from "./run.ts";

const RELAYED = "[GitHub]";
const LIMIT_MS = 3 * MINUTE_MS;

/** Only a daemon in this process has an agent that can fail so, and only the whole contract tells of it. */
export function setModelFault({ world, journal, note }: Run, fault: ModelStep["fault"]): void {
  const step = stepFor(fault, world.clock.now());
  if (journal.setUp.profile !== "durable" || world.daemon.agent.failAll === undefined) return;
  for (const { agent } of world.daemons) {
    agent.failAll?.(step && { when: RELAYED, step });
    agent.refuseRestore?.(fault === "lost_history" ? "missing" : undefined);
  }
  if (fault === "none" || fault === "mended") return;
  journal.marks.add(`fault: model ${fault}`);
  note(`the agents meet a fault: ${fault}`);
}

function stepFor(fault: ModelStep["fault"], nowMs: number): Step | undefined {
  switch (fault) {
    case "usage_limit":
      return { kind: "fail", message: "Spent.", cause: fault, resetsAt: nowMs + LIMIT_MS };
    case "outage":
    case "login":
      return { kind: "fail", message: "No.", cause: fault };
    case "no_output":
      return { kind: "stop", reason: "end_turn" };
    case "refusal":
      return { kind: "stop", reason: "refusal" };
    default:
      return undefined;
  }
}

/** The daemon refuses for each session that has its history. It may also be down. */
export async function beginAfresh({ sessions, note }: Run): Promise<void> {
  for (const [number, { session }] of sessions) {
    const params = { path: { id: session.id } };
    try {
      const { data } = await clientOf(session.daemon).POST("/session/{id}/fresh", { params });
      if (data !== undefined) note(`session ${number} begins afresh`);
    } catch (error) {
      if (!(error instanceof DaemonError)) throw error;
    }
  }
}

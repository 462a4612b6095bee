import { setTimeout as sleep } from "node:timers/promises";
import { SECOND_MS } from "@homeward/base";
import type { Step } from "@homeward/testkit/scripted-agent";
import type { DrivenDaemon } from "../../driver/index.ts";
import { clientOf, type DaemonHost } from "../../world/index.ts";
import type { Load } from "./load.ts";

const IDLE_POLL_MS = 5;
const MAX_IDLE_WAIT_MS = 20 * SECOND_MS;
const ADMISSION = /^\/session\/([^/]+)\/(prompt|settle)$/;

/** A daemon under a driver, as a world sees it. Each kill comes in the middle of a burst of prompts. */
export function hostOf(daemon: DrivenDaemon, load: Load): DaemonHost {
  const { baseUrl, token, relayCredential, workspace, standIn, driver } = daemon;
  const shutGates = new Set<string>();
  /** The session of each turn that has not been seen to end. */
  const openTurns = new Map<string, string>();
  let isUp = false;
  let isCatalogBroken = false;

  function on(text: string, ...steps: Step[]): void {
    for (const step of steps) if (step.kind === "hold") shutGates.add(step.gate);
    // A model cannot make its agent exit, so such a turn fails instead.
    standIn.on(
      text,
      ...steps.map((step) =>
        step.kind === "exit" || step.kind === "stop"
          ? ({ kind: "fail", message: "It broke." } as const)
          : step,
      ),
    );
  }

  /** Notes each turn that the daemon admits, whether or not its sender gets to hear of it. */
  async function send(request: Request): Promise<Response> {
    const response = await fetch(request);
    const [, sessionId] = ADMISSION.exec(request.url.slice(baseUrl.length)) ?? [];
    if (sessionId === undefined || !response.ok) return response;
    const { promptId } = Object(
      await response
        .clone()
        .json()
        .catch(() => undefined),
    );
    if (typeof promptId === "string") openTurns.set(promptId, sessionId);
    return response;
  }

  async function isOpen(promptId: string, id: string): Promise<boolean> {
    const params = { path: { id, promptId } };
    const { data } = await clientOf(host).GET("/session/{id}/turns/{promptId}", { params });
    return data?.state === "queued" || data?.state === "running";
  }

  /** Waits for the end of every turn that nothing holds up. One that outlasts the wait is left to the invariants. */
  async function idle(): Promise<void> {
    const deadline = performance.now() + MAX_IDLE_WAIT_MS;
    for (const [promptId, sessionId] of openTurns) {
      if (!isUp || isCatalogBroken) return;
      if (shutGates.values().some((gate) => gate.endsWith(sessionId))) continue;
      while ((await isOpen(promptId, sessionId)) && performance.now() < deadline)
        await sleep(IDLE_POLL_MS);
      openTurns.delete(promptId);
    }
  }

  async function setCatalog(action: "breakCatalog" | "healCatalog"): Promise<void> {
    if (driver[action] === undefined) return;
    await daemon.run(action);
    isCatalogBroken = action === "breakCatalog";
  }

  const host: DaemonHost = {
    ...{ baseUrl, token, relayCredential, workspace, idle },
    otherWorkspace: workspace,
    agent: {
      on,
      prompts: standIn.prompts,
      release(gate: string): void {
        shutGates.delete(gate);
        standIn.release(gate);
      },
    },
    send,
    isUp: () => isUp,
    async kill(): Promise<void> {
      isUp = false;
      await load.during(host, daemon.kill);
    },
    async start(): Promise<void> {
      await daemon.start();
      isUp = true;
    },
    breakCatalog: () => setCatalog("breakCatalog"),
    healCatalog: () => setCatalog("healCatalog"),
  };
  return host;
}

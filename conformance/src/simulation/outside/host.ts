import { setTimeout as sleep } from "node:timers/promises";
import { SECOND_MS } from "@homeward/base";
import type { Step } from "@homeward/testkit/scripted-agent";
import type { DrivenDaemon } from "../../driver/index.ts";
import { clientOf, type DaemonHost } from "../../world/index.ts";
import type { Load } from "./load.ts";

const IDLE_POLL_MS = 50;
const MAX_IDLE_WAIT_MS = 60 * SECOND_MS;

/** A daemon that cannot list its sessions is idle once its agents have been silent this long. */
const SILENCE_MS = 5 * SECOND_MS;

/** A daemon under a driver, as a world sees it. Each kill comes in the middle of a burst of prompts. */
export function hostOf(daemon: DrivenDaemon, load: Load): DaemonHost {
  const { baseUrl, token, relayCredential, workspace, witness, driver } = daemon;
  const shutGates = new Set<string>();
  let isUp = false;

  function on(text: string, ...steps: Step[]): void {
    for (const step of steps) if (step.kind === "hold") shutGates.add(step.gate);
    // A model cannot make its agent exit, so such a turn fails instead.
    witness.on(
      text,
      ...steps.map((step) =>
        step.kind === "exit" || step.kind === "stop"
          ? ({ kind: "fail", message: "It broke." } as const)
          : step,
      ),
    );
  }

  async function isIdle(silentForMs: number): Promise<boolean> {
    const { data } = await clientOf(host).GET("/sessions");
    if (!Array.isArray(data?.sessions)) return silentForMs >= SILENCE_MS;
    const isHeld = (sessionId: string): boolean =>
      shutGates.values().some((gate) => gate.endsWith(sessionId));
    return data.sessions.every(
      ({ sessionId, pendingTurns }) => pendingTurns === 0 || isHeld(sessionId),
    );
  }

  async function idle(): Promise<void> {
    const deadline = performance.now() + MAX_IDLE_WAIT_MS;
    let last = { prompts: -1, atMs: 0 };
    while (performance.now() < deadline) {
      const prompts = witness.prompts().length;
      if (prompts !== last.prompts) last = { prompts, atMs: performance.now() };
      if (await isIdle(performance.now() - last.atMs)) return;
      await sleep(IDLE_POLL_MS);
    }
  }

  const host: DaemonHost = {
    ...{ baseUrl, token, relayCredential, workspace, idle },
    otherWorkspace: workspace,
    agent: {
      on,
      prompts: witness.prompts,
      release(gate: string): void {
        shutGates.delete(gate);
        witness.release(gate);
      },
    },
    send: (request) => fetch(request),
    isUp: () => isUp,
    async kill(): Promise<void> {
      isUp = false;
      await load.during(host, daemon.kill);
    },
    async start(): Promise<void> {
      await daemon.start();
      isUp = true;
    },
    breakCatalog: async () => void (driver.breakCatalog && (await daemon.run("breakCatalog"))),
    healCatalog: async () => void (driver.healCatalog && (await daemon.run("healCatalog"))),
  };
  return host;
}

import { setTimeout as sleep } from "node:timers/promises";
import { type BoundSessions, createBoundSessions, DaemonError } from "@homeward/sdk";
import { clientOf, type DaemonHost, startSession } from "../../world/index.ts";
import type { Violation } from "../invariants/invariants.ts";

const CLIENTS = 4;
const MAX_KILL_DELAY_MS = 20;
const MAX_RETRIES = 20;

/** Keyed prompts from several clients at once, to a session of their own, for a kill to land among. */
export interface Load {
  during(host: DaemonHost, kill: () => Promise<void>): Promise<void>;
  /** Sends again what had no clear answer, and checks `once` and `honest-202` for all of it. */
  judge(host: DaemonHost): Promise<Violation[]>;
}

interface Sent {
  /** It is the key too. */
  text: string;
  promptIds: Set<string>;
}

export function createLoad(): Load {
  const sent: Sent[] = [];
  let sessionId = "";
  let kills = 0;

  async function send(sessions: BoundSessions, host: DaemonHost, prompt: Sent): Promise<boolean> {
    const result = await sessions.deliverPrompt(sessionId, prompt.text, prompt.text, {
      cwd: host.workspace,
    });
    if (result.outcome === "delivered") prompt.promptIds.add(result.promptId);
    return result.outcome === "delivered" || result.mayHaveLanded;
  }

  async function during(host: DaemonHost, kill: () => Promise<void>): Promise<void> {
    sessionId ||= await startSession(host, {}).then(({ id }) => id, ignoreRefusal);
    if (sessionId === "") return kill();
    const sessions = createBoundSessions({ ...host, fetch: host.send });
    const firstAnswer = Promise.withResolvers<void>();
    let isKilled = false;
    kills += 1;

    async function client(name: number): Promise<void> {
      for (let count = 1; !isKilled; count += 1) {
        const prompt = { text: `Load ${kills}-${name}-${count}.`, promptIds: new Set<string>() };
        if (await send(sessions, host, prompt)) sent.push(prompt);
        firstAnswer.resolve();
      }
    }
    const clients = Array.from({ length: CLIENTS }, (_, name) => client(name));
    await firstAnswer.promise;
    await sleep(Math.random() * MAX_KILL_DELAY_MS);
    const killed = kill();
    isKilled = true;
    await Promise.all([killed, ...clients]);
  }

  async function judge(host: DaemonHost): Promise<Violation[]> {
    const sessions = createBoundSessions({ ...host, fetch: host.send });
    for (const prompt of sent) {
      for (let tries = 0; tries < MAX_RETRIES && !(await send(sessions, host, prompt)); tries += 1)
        await host.idle();
    }
    await host.idle();
    const received = host.agent.prompts().map(({ text }) => text);
    const violations = await Promise.all(
      sent.map((prompt) => violationsOf(host, sessionId, prompt, received)),
    );
    return violations.flat();
  }

  return { during, judge };
}

/** With its catalog broken, a daemon starts no session. That kill then comes without load. */
function ignoreRefusal(error: unknown): string {
  if (error instanceof DaemonError) return "";
  throw error;
}

async function violationsOf(
  host: DaemonHost,
  id: string,
  { text, promptIds }: Sent,
  received: string[],
): Promise<Violation[]> {
  const copies = Math.max(promptIds.size, received.filter((each) => each === text).length);
  if (copies > 1)
    return [
      {
        invariant: "once",
        message: `"${text}", sent around a kill, was admitted or delivered ${copies} times`,
      },
    ];
  const [promptId] = promptIds;
  if (promptId === undefined || received.some((each) => each.endsWith(text))) return [];
  const { data } = await clientOf(host).GET("/session/{id}/turns/{promptId}", {
    params: { path: { id, promptId } },
  });
  if (data?.state === "failed" || data?.state === "cancelled") return [];
  return [
    { invariant: "honest-202", message: `"${text}" got a 202 around a kill, and reached no agent` },
  ];
}

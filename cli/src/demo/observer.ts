import { setTimeout as sleep } from "node:timers/promises";
import { MINUTE_MS } from "@homeward/base";
import { type Schemas, unwrap } from "@homeward/sdk";
import type { Narrator } from "./narrator.ts";
import type { Stage } from "./stage.ts";

/** A real model can think for long. */
const PATIENCE_MS = 2 * MINUTE_MS;
const LOOK_INTERVAL_MS = 50;

/** Waits for what the story expects next, and tells of it. */
interface Observer {
  /** Shows the next prompt that reaches the agent, and waits until the session sleeps again. */
  seeTurn(): Promise<void>;
  seeIgnored(): Promise<void>;
  /** Waits for polls that began after this call, which is when a repeat would show. */
  seePolls(count: number): Promise<void>;
}

export function createObserver(
  { agent, daemon: { client } }: Stage,
  sessionId: string,
  narrator: Narrator,
  signal: AbortSignal,
): Observer {
  const path = { id: sessionId };
  let shownPrompts = 0;

  async function until<Found>(
    what: string,
    look: () => Promise<Found | undefined>,
  ): Promise<Found> {
    for (const startMs = performance.now(); performance.now() - startMs < PATIENCE_MS; ) {
      const found = await look();
      if (found !== undefined) return found;
      await sleep(LOOK_INTERVAL_MS, undefined, { signal });
    }
    throw new Error(`The demo waited two minutes for ${what}, in vain.`);
  }

  async function findEvent(
    state: Schemas["EventState"],
  ): Promise<Schemas["ChannelEvent"] | undefined> {
    const params = { query: { state } };
    return (await unwrap(client.GET("/channels/events", { params }))).events[0];
  }

  /** The pull request is make-believe, so a real agent is not let loose on it. */
  async function decline({ requestId, toolCall }: Schemas["PermissionRequest"]): Promise<void> {
    narrator.remark(`The agent asks to run "${toolCall.title}", and the demo declines.`);
    await client.POST("/session/{id}/permission/{requestId}", {
      params: { path: { ...path, requestId } },
      body: { outcome: { outcome: "cancelled" } },
    });
  }

  async function asleep(): Promise<true | undefined> {
    const session = await unwrap(client.GET("/session/{id}", { params: { path } }));
    for (const request of session.permissions) await decline(request);
    return (session.state === "dormant" && session.pendingTurns === 0) || undefined;
  }

  async function lastPollAt(): Promise<string | undefined> {
    return (await unwrap(client.GET("/channels"))).channels[0]?.lastGoodPollAt;
  }

  return {
    async seeTurn(): Promise<void> {
      narrator.prompt(await until("a prompt", async () => agent.prompts()[shownPrompts]));
      shownPrompts++;
      await until("the session to sleep", asleep);
    },
    async seeIgnored(): Promise<void> {
      const event = await until("the comment to be judged", () => findEvent("ignored"));
      narrator.remark(`The agent received nothing. ${event.explanation}`);
    },
    async seePolls(count: number): Promise<void> {
      // The first to end may have begun before.
      for (let ended = 0; ended <= count; ended++) {
        const before = await lastPollAt();
        await until("a poll", async () => (await lastPollAt()) !== before || undefined);
      }
    },
  };
}

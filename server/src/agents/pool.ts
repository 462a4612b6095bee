import { type Clock, type Log, SECOND_MS } from "@homeward/base";
import { AGENT_START_MS } from "../limits.ts";
import { logFailure } from "../log-failure.ts";
import { Refusal, shuttingDown } from "../refusal.ts";
import type { Agent, AgentListener, AgentTransport, LaunchRequest } from "./agent.ts";
import type { ProcessStore } from "./process-store.ts";

interface WakeRequest extends LaunchRequest {
  sessionId: string;
  /** Gives the new agent its conversation. */
  prepare(agent: Agent): Promise<void>;
  /** While it does, the agent counts against another limit than the pool's. */
  waitsForPerson(): boolean;
  /** The agent's place is free again. `why` is what `sleep` was told. */
  released(agent: Agent | undefined, why: string | undefined): void;
  /** The agent's process is gone. */
  closed(): void;
}

/** At most one agent a session, and never a new one until the last is gone. */
export interface AgentPool {
  has(sessionId: string): boolean;
  /** The agent that the session has or is starting, without waking one. */
  find(sessionId: string): Promise<Agent> | undefined;
  isFull(): boolean;
  /** The session's agent. Callers that arrive while it starts share that start. */
  wake(request: WakeRequest): Promise<Agent>;
  /** Frees the session's place at once, and resolves when its agent is gone. It never rejects. */
  sleep(sessionId: string, why?: string): Promise<void>;
  endLeftovers(): void;
  stop(): Promise<void>;
}

/** The agent was put to sleep before it was ready, through no fault of its own. */
export class StartCalledOff extends Error {}

interface PoolOptions {
  agents: AgentTransport;
  store: ProcessStore;
  clock: Clock;
  log: Log;
  maxAgents: number;
}

interface Place {
  request: WakeRequest;
  ready: PromiseWithResolvers<Agent>;
  cancelDeadline(): void;
  agent?: Agent;
}

export function createAgentPool({ agents, store, clock, log, maxAgents }: PoolOptions): AgentPool {
  const places = new Map<string, Place>();
  const endings = new Map<string, Promise<void>>();
  let stopped = false;

  function holds(place: Place): boolean {
    return places.get(place.request.sessionId) === place;
  }

  function isFull(): boolean {
    return (
      [...places.values()].filter(({ request }) => !request.waitsForPerson()).length >= maxAgents
    );
  }

  function wake(request: WakeRequest): Promise<Agent> {
    const known = places.get(request.sessionId);
    if (known !== undefined) return known.ready.promise;
    if (stopped) throw shuttingDown();
    if (isFull()) throw poolFull(maxAgents);
    const place: Place = {
      request,
      ready: Promise.withResolvers(),
      cancelDeadline: clock.after(AGENT_START_MS, () =>
        release(place, new Error(`it was not ready within ${AGENT_START_MS / SECOND_MS} seconds`)),
      ),
    };
    places.set(request.sessionId, place);
    launch(place).catch((error: unknown) => release(place, error));
    return place.ready.promise;
  }

  async function launch(place: Place): Promise<void> {
    const { name, cwd, sessionId, choice, prepare } = place.request;
    await endings.get(sessionId);
    if (!holds(place)) return;
    const agent = agents.launch({ name, cwd, sessionId, choice, listener: listenerOf(place) });
    place.agent = agent;
    if (agent.process !== undefined) store.add(sessionId, agent.process);
    await prepare(agent);
    place.cancelDeadline();
    place.ready.resolve(agent);
  }

  /** An agent that has lost its place can take a moment to go, and is no longer heard. */
  function listenerOf(place: Place): AgentListener {
    const { listener } = place.request;
    return {
      update(update) {
        if (holds(place)) listener.update(update);
      },
      requestPermission: async (request) =>
        holds(place) ? listener.requestPermission(request) : { outcome: "cancelled" },
      exited(cause) {
        if (holds(place)) listener.exited(cause);
        release(place, new Error(cause));
      },
    };
  }

  function release(place: Place, cause: unknown, why?: string): void {
    if (!holds(place)) return;
    const { agent, request } = place;
    places.delete(request.sessionId);
    place.cancelDeadline();
    place.ready.reject(cause);
    if (agent !== undefined) {
      trackEnding(request.sessionId, async () => {
        await agent.close();
        request.closed();
        if (agent.process !== undefined) store.remove(agent.process);
      });
    }
    request.released(agent, why);
  }

  function trackEnding(sessionId: string, end: () => Promise<void>): void {
    const ended = logFailure(log, "The end of an agent could not be recorded", end);
    const ending: Promise<void> = Promise.all([endings.get(sessionId), ended]).then(() => {
      if (endings.get(sessionId) === ending) endings.delete(sessionId);
    });
    endings.set(sessionId, ending);
  }

  async function sleep(sessionId: string, why?: string): Promise<void> {
    const place = places.get(sessionId);
    if (place !== undefined)
      release(place, new StartCalledOff("its session was closed while it started"), why);
    await endings.get(sessionId);
  }

  function endLeftovers(): void {
    for (const { sessionId, ...process } of store.list()) {
      trackEnding(sessionId, async () => {
        await agents.endLeftover(process);
        store.remove(process);
      });
    }
  }

  async function stop(): Promise<void> {
    stopped = true;
    for (const place of places.values()) release(place, shuttingDown());
    await Promise.all(endings.values());
  }

  return {
    has: (sessionId) => places.has(sessionId),
    find: (sessionId) => places.get(sessionId)?.ready.promise,
    isFull,
    wake,
    sleep,
    endLeftovers,
    stop,
  };
}

function poolFull(maxAgents: number): Refusal {
  return new Refusal(
    "session_limit_exceeded",
    `As many sessions are live as maxLiveSessions allows (${maxAgents}). ` +
      "Try again when one has closed, or raise the limit.",
  );
}

import { parseJson } from "@homeward/base";
import { type Send, untilQuiet } from "../../world/index.ts";
import type { Effect, Route } from "../scenario/scenario.ts";
import { describeCall, type Outgoing } from "./describe-call.ts";
import { EFFECTS } from "./effects.ts";
import type { Answer, Call } from "./journal.ts";
import { atWork } from "./person-steps.ts";
import type { Run } from "./run.ts";

interface Trap {
  route: Route | "any";
  skip: number;
  times: number;
  /** A function is something that happens elsewhere while the request is on its way. */
  effect: Effect | (() => Promise<void>);
}

/** Everything between the adapter and its servers: it keeps the journal, and springs the traps. */
export interface Wire {
  traps: Trap[];
  /** Resolves when no request is on its way. */
  idle(): Promise<void>;
}

export function tapWire(run: Run): Wire {
  const inFlight = new Set<Promise<unknown>>();
  const snapshots = new Map<number | undefined, Answer>();
  let gitHubIsFree: Promise<unknown> = Promise.resolve();
  let userIsFree: Promise<void> = Promise.resolve();

  function track<Value>(work: Promise<Value>): Promise<Value> {
    const ended = work.catch(() => {}).finally(() => inFlight.delete(ended));
    inFlight.add(ended);
    return work;
  }

  /** GitHub serves one request at a time, so that each can be matched with its exchange. */
  function inTurn(call: Call, work: () => Promise<Response>): Promise<Response> {
    if (call.daemon !== undefined) return work();
    const answer = gitHubIsFree.then(work);
    gitHubIsFree = answer.catch(() => {});
    return answer;
  }

  /** Requests go side by side, but the journal needs the story's deeds to have an order. */
  function oneAtATime(deed: () => Promise<void>): Promise<void> {
    userIsFree = userIsFree.then(deed);
    return userIsFree;
  }

  async function pass(original: Request, next: Send): Promise<Response> {
    const outgoing = await describeCall(run, original);
    const { call, request } = outgoing;
    const effect = await springTrap(run, wire.traps, call, oneAtATime);
    const serve = (): Promise<Response> => serveCall(run, outgoing, next);
    const serveLater = (delayMs: number): void => {
      run.world.clock.after(delayMs, () => track(inTurn(call, serve)));
    };
    // A rewritten snapshot needs a whole one to start from.
    if (effect !== undefined && call.route === "snapshot") request.headers.delete("if-none-match");
    try {
      const response = await inTurn(call, () =>
        effect ? EFFECTS[effect]({ run, call, serve, serveLater }) : serve(),
      );
      if (!original.signal.aborted) call.heard = await hear(call, response);
      return response;
    } finally {
      call.endedAtMs = run.world.clock.now();
    }
  }

  async function hear(call: Call, response: Response): Promise<Answer | undefined> {
    const { status } = response;
    if (call.route === "snapshot" && status === 304) return snapshots.get(call.daemon);
    const isIntact = call.fault === undefined || call.daemon === undefined;
    const body = isIntact ? call.served?.body : parseJson(await response.clone().text());
    if (call.route === "snapshot" && response.headers.has("etag"))
      snapshots.set(call.daemon, { status, body });
    return { status, body };
  }

  const wire: Wire = {
    traps: [],
    async idle(): Promise<void> {
      do {
        await Promise.all(inFlight);
        await untilQuiet();
      } while (inFlight.size > 0);
    },
  };
  run.world.intercept((request, next) => track(pass(request, next)));
  return wire;
}

async function springTrap(
  run: Run,
  traps: Trap[],
  call: Call,
  perform: (deed: () => Promise<void>) => Promise<void>,
): Promise<Effect | undefined> {
  const watching = traps.filter(
    ({ route, times }) => times > 0 && [call.route, "any"].includes(route),
  );
  const trap = watching.filter((each) => each.skip-- <= 0).at(0);
  if (trap === undefined) return undefined;
  trap.times -= 1;
  if (typeof trap.effect === "function") {
    call.fault = "meanwhile";
    return perform(trap.effect).then(() => undefined);
  }
  call.fault = trap.effect;
  run.journal.marks.add(`fault: ${call.daemon === undefined ? "GitHub" : "daemon"} ${trap.effect}`);
  return trap.effect;
}

async function serveCall(
  { world, journal }: Run,
  { call, request }: Outgoing,
  next: Send,
): Promise<Response> {
  const exchanges = world.github.exchanges.length;
  call.life = journal.daemonLapses.filter(
    ({ daemon, died }) => died && daemon === call.daemon,
  ).length;
  const host =
    call.route === "resume" || call.route === "create"
      ? world.daemons[call.daemon ?? 0]
      : undefined;
  const launches = (): number => host?.agent.launches?.() ?? 0;
  const [working, launched] = [host && atWork(host), launches()];
  const response = await next(request);
  if (working) call.agents = working.length + launches() - launched;
  const { status, headers } = response;
  if (call.daemon === undefined) {
    call.exchange = world.github.exchanges[exchanges];
    call.served = { status, body: undefined, atMs: world.clock.now() };
    return response;
  }
  const text = await response.text();
  call.served = { status, body: parseJson(text), atMs: world.clock.now() };
  return new Response(text || null, { status, headers });
}

// The contract as a state machine, with no input or output. Between two steps a history waits until
// the daemon has done all that it can, so the model can run each turn the moment that it is due.
import type { Schemas } from "@homeward/sdk";
import { KEY_WINDOW, MOST_ATTEMPTS, MOST_BINDINGS, TURN_WINDOW } from "../contract/limits.ts";

export interface Rules {
  isDurable: boolean;
  maxPendingTurns: number;
}

export interface Prompt {
  /** In its text, and in no other. */
  tag: string;
  blocks: string[];
  reply: string;
  relayed: boolean;
  agent: "replies" | "holds" | "fails" | "asks";
}

export interface Turn extends Prompt {
  admission: Schemas["Admission"];
  index: number;
  /** `lost`: it was pending when a daemon that need not be durable was killed. */
  state: "queued" | "running" | "completed" | "failed" | "cancelled" | "lost";
  attempts: number;
  /** A kill came when it may have been under way, so its events and attempts are not known. */
  isUnsure: boolean;
  wakings: number;
}

export interface Delivery {
  turn: Turn;
  isOptional?: true;
  /** Whether it comes with a notice in front. Either, if left out. */
  hasNotice?: boolean;
}

export interface Binding {
  number: number;
  url: string;
  state?: Schemas["PrState"] | undefined;
  /** What the daemon first showed of it. That holds until it is bound again. */
  shown?: string;
  boundFromMs: number;
}

export interface Session {
  name: string;
  id: string;
  cwd: string;
  sourceType: string | undefined;
  /** `closing`: it has no client and no turn, so it is dormant or soon will be. */
  presence: "live" | "closing" | "dormant" | "archived" | "deleted";
  /** How often it has ceased to be live for certain. */
  wakings: number;
  clients: string[];
  released: string[];
  turns: Turn[];
  queue: Turn[];
  /** In the order of their use. A key is `forgettable` once a daemon need no longer have it. */
  keys: Map<string, { use: Turn | "voided"; isForgettable: boolean }>;
  /** What the agent has still to get, in order. */
  owed: Delivery[];
  /** What a stream has to show, each in a line. Those from `eventsKeptFrom` on can be replayed. */
  events: { line: string; turn?: Turn }[];
  eventsKeptFrom: number;
  /** Nothing until its first binding. */
  bindings: Binding[] | undefined;
  activity: {
    /** `updatedAt` is no earlier. */
    fromMs: number;
    /** Whether `updatedAt` may differ from what was last shown. */
    mayHaveMoved: boolean;
    /** The last typed turn, until it is seen to be over. */
    typedTurn?: Turn | undefined;
  };
}

export function newSession(
  fields: Pick<Session, "name" | "id" | "cwd" | "sourceType" | "clients">,
  createdMs: number,
): Session {
  return {
    ...fields,
    ...{ presence: "live", wakings: 0, released: [], turns: [], queue: [], keys: new Map() },
    ...{ owed: [], events: [], eventsKeptFrom: 0, bindings: undefined },
    activity: { fromMs: createdMs, mayHaveMoved: true },
  };
}

/** The answers that the contract allows. Where several refusals apply, a daemon may give any. */
export function promptOutcomes(
  session: Session,
  { maxPendingTurns }: Rules,
  request: { key: string | undefined; relayed: boolean; hasWrongClient: boolean },
): string[] {
  const { presence, queue } = session;
  const known = request.key === undefined ? undefined : session.keys.get(request.key);
  const isFull = queue.length >= maxPendingTurns;
  const typedTurns = queue.filter(({ relayed }) => !relayed).length;
  const isRepeat = known !== undefined && known.use !== "voided" && presence !== "deleted";
  const refusals = [
    ...refusalsOf(session, request.hasWrongClient),
    ...(presence === "archived" ? ["409 session_archived"] : []),
    ...(presence === "closing" ? ["409 session_busy"] : []),
    ...(known?.use === "voided" ? ["409 idempotency_key_voided"] : []),
    ...(isFull && (!isRepeat || known.isForgettable) ? ["503 prompt_queue_full"] : []),
  ];
  const mustRefuse =
    request.hasWrongClient ||
    known?.use === "voided" ||
    !(presence === "live" || presence === "closing") ||
    (isFull && (request.relayed || typedTurns >= maxPendingTurns));
  return isRepeat || !mustRefuse ? ["202", ...refusals] : refusals;
}

/** What any operation that needs a live session, or is given a client, may answer. */
export function refusalsOf({ presence }: Session, hasWrongClient: boolean): string[] {
  return [
    ...(presence === "live" ? [] : ["404 session_not_found"]),
    ...(hasWrongClient ? ["400 invalid_client_id"] : []),
  ];
}

export function admit(
  session: Session,
  rules: Rules,
  prompt: Prompt,
  sent: {
    key: string | undefined;
    admission: Schemas["Admission"];
    atMs: number;
    isUnsure?: boolean;
  },
): void {
  const { key, admission, isUnsure = false } = sent;
  const { turns, wakings } = session;
  const turn: Turn = {
    ...prompt,
    admission,
    index: turns.length,
    state: "queued",
    attempts: 0,
    isUnsure,
    wakings,
  };
  turns.push(turn);
  session.queue.push(turn);
  session.presence = "live";
  if (!turn.relayed) session.activity = { fromMs: sent.atMs, mayHaveMoved: true, typedTurn: turn };
  if (key !== undefined) {
    session.keys.delete(key);
    session.keys.set(key, { use: turn, isForgettable: false });
  }
  if (!rules.isDurable) {
    for (const old of [...session.keys.values()].slice(0, -KEY_WINDOW)) old.isForgettable = true;
  }
  advance(session);
}

/** Runs the turns that need nobody, and lets a session with nothing left to do go. */
export function advance(session: Session): void {
  for (let [turn] = session.queue; turn?.state === "queued"; [turn] = session.queue) {
    turn.state = "running";
    turn.attempts++;
    if (turn.isUnsure) session.owed.push({ turn }, { turn, isOptional: true, hasNotice: true });
    else session.owed.push({ turn, hasNotice: turn.attempts > 1 });
    if (turn.agent === "asks") session.events.push({ line: "asked" });
    if (turn.agent === "replies") endTurn(session, "completed");
    if (turn.agent === "fails") endTurn(session, "failed");
  }
  const isIdle = session.queue.length === 0 && session.clients.length === 0;
  if (isIdle && session.presence === "live") leave(session, "closing");
}

export function endTurn(
  session: Session,
  state: "completed" | "failed" | "cancelled" | "lost",
): void {
  const turn = session.queue.shift();
  if (turn === undefined) return;
  turn.state = state;
  if (state !== "completed") return;
  const { promptId } = turn.admission;
  session.events.push(
    { line: `${promptId} said ${turn.reply}`, turn },
    { line: `${promptId} completed`, turn },
  );
}

export function releaseClient(session: Session, clientId: string): void {
  session.released.push(...session.clients.splice(session.clients.indexOf(clientId), 1));
}

/** A close, an archive or a delete. */
export function close(session: Session, presence: "dormant" | "archived" | "deleted"): void {
  while (session.queue.length > 0) endTurn(session, "cancelled");
  session.released.push(...session.clients.splice(0));
  session.activity.typedTurn = undefined;
  leave(session, presence);
}

export function kill(session: Session, { isDurable }: Rules, seesTurnsEnd: boolean): void {
  session.released.push(...session.clients.splice(0));
  session.eventsKeptFrom = session.events.length;
  const [running] = session.queue;
  if (isDurable && running !== undefined) {
    if (running.attempts === MOST_ATTEMPTS) endTurn(session, "failed");
    else running.state = "queued";
  }
  if (!isDurable) {
    for (const key of session.keys.values()) key.isForgettable = true;
    // The daemon may be durable all the same, and then runs what it had not yet seen end.
    const firstOpen = running?.index ?? session.turns.length - (seesTurnsEnd ? 0 : 1);
    const open =
      session.presence === "live" || session.presence === "closing"
        ? session.turns.slice(firstOpen)
        : [];
    const again = [...session.owed.map(({ turn }) => turn), ...open];
    session.owed = again
      .toSorted((one, other) => one.index - other.index)
      .map((turn) => ({ turn, isOptional: true }));
    for (const turn of open) turn.isUnsure = true;
    while (session.queue.length > 0) endTurn(session, "lost");
  }
  advance(session);
}

function leave(session: Session, presence: Exclude<Session["presence"], "live">): void {
  session.presence = presence;
  session.wakings++;
  session.eventsKeptFrom = session.events.length;
}

export function bind(session: Session, pr: Omit<Binding, "boundFromMs">, atMs: number): void {
  const others = session.bindings?.filter(({ url }) => url !== pr.url) ?? [];
  // Binding again may keep the first time, or set a new one.
  const boundFromMs = session.bindings?.find(({ url }) => url === pr.url)?.boundFromMs ?? atMs;
  session.bindings = [...others, { ...pr, boundFromMs }].slice(-MOST_BINDINGS);
  session.activity.mayHaveMoved = true;
}

export function isListed({ bindings, presence, sourceType = "" }: Session): boolean {
  const isGone = presence === "archived" || presence === "deleted";
  return bindings !== undefined && !isGone && !["agent", "agent-host"].includes(sourceType);
}

export function mayForget(session: Session, { isDurable }: Rules, turn: Turn): boolean {
  if (session.presence === "deleted") return true;
  const isOld = turn.index < session.turns.length - session.queue.length - TURN_WINDOW;
  return !isDurable && (turn.wakings !== session.wakings || isOld);
}

import { describeError } from "@homeward/base";
import type { Schemas } from "@homeward/sdk";
import type { RunningDaemon } from "../home/find-daemon.ts";
import { readInputs } from "./inputs.ts";
import {
  chooseOption,
  describeRequest,
  howToAnswer,
  type PermissionRequest,
} from "./permission-question.ts";
import type { SessionRemote } from "./session-remote.ts";
import { applyEvent, endsTurn, type SessionState } from "./session-state.ts";
import type { TranscriptPrinter } from "./transcript-printer.ts";

type SessionEvent = Schemas["SessionEvent"];

const EARLIER_TURNS_SHOWN = 3;

interface Conversation {
  daemon: RunningDaemon;
  sessionId: string;
  remote: SessionRemote;
  printer: TranscriptPrinter;
  /** How to steer and leave. It is shown once all of that works. */
  hint: string;
  /** Stop when this turn ends. Without it the user can prompt, and stays until they leave. */
  onlyTurn?: string;
}

export type Ending = "completed" | "failed" | "left";

interface Exchange extends SessionState {
  /** Events that are held back until the replay ends. */
  history: SessionEvent[] | undefined;
  lines: string[];
  hasMoreLines: boolean;
  askedId: string | undefined;
  awaitedTurn: string | undefined;
  ending: Ending | undefined;
}

/** Shows a session and passes it what the user types, until the turn ends or the user leaves. */
export async function converse(conversation: Conversation): Promise<Ending> {
  const exchange: Exchange = {
    pendingTurns: new Set(),
    requests: [],
    history: [],
    lines: [],
    hasMoreLines: true,
    askedId: undefined,
    awaitedTurn: conversation.onlyTurn,
    ending: undefined,
  };
  for await (const input of readInputs(conversation.daemon, conversation.sessionId)) {
    if (input.kind === "interrupt") break;
    if (input.kind === "event") receive(conversation, exchange, input.event);
    if (input.kind === "line" && input.text.trim() !== "") exchange.lines.push(input.text);
    if (input.kind === "no-more-lines") exchange.hasMoreLines = false;
    if (exchange.history !== undefined) continue;
    if (exchange.ending !== undefined) return exchange.ending;
    await useLines(conversation, exchange);
    if (hasLeft(conversation, exchange)) break;
  }
  return "left";
}

function receive(conversation: Conversation, exchange: Exchange, event: SessionEvent): void {
  const { printer, onlyTurn } = conversation;
  applyEvent(exchange, event);
  const isAwaited = onlyTurn !== undefined && exchange.ending === undefined;
  // The work that the turn leaves running is a part of it, and so is what the agent then says.
  if (isAwaited && event.type === "turn_admitted" && event.data.background) {
    exchange.awaitedTurn = event.promptId;
  }
  if (isAwaited && endsTurn(event)) {
    if (event.promptId === onlyTurn && event.type !== "turn_complete") exchange.ending = "failed";
    // Work that ends with its agent can do so before the turn does.
    else if (exchange.pendingTurns.has(onlyTurn)) exchange.awaitedTurn = onlyTurn;
    else if (event.promptId === exchange.awaitedTurn) exchange.ending = "completed";
  }
  if (exchange.history === undefined) {
    printer.show(event);
  } else if (event.type === "replay_complete") {
    printer.note(conversation.hint);
    showLastTurns(printer, exchange.history);
    exchange.history = undefined;
  } else {
    exchange.history.push(event);
  }
}

/** A very long turn has lost its start, with its admission, so any event stands for its turn. */
function showLastTurns(printer: TranscriptPrinter, history: SessionEvent[]): void {
  const turns = new Set(history.flatMap(({ promptId }) => promptId ?? []));
  const shown = [...turns].slice(-EARLIER_TURNS_SHOWN);
  const events = history.filter(({ promptId = "" }) => shown.includes(promptId));
  if (events[0] !== undefined && events[0].type !== "turn_admitted") {
    printer.note("The start of this turn is no longer kept.");
  }
  events.forEach(printer.show);
}

/** A person's line is used at once. A script's waits until the session can take it. */
async function useLines(conversation: Conversation, exchange: Exchange): Promise<void> {
  ask(conversation, exchange);
  const takesPrompt = (): boolean => !conversation.onlyTurn && exchange.pendingTurns.size === 0;
  while (process.stdin.isTTY || exchange.requests.length > 0 || takesPrompt()) {
    const line = exchange.lines.shift();
    if (line === undefined) return;
    await useLine(conversation, exchange, line).catch((error: unknown) =>
      conversation.printer.note(describeError(error), "red"),
    );
    ask(conversation, exchange);
  }
}

function ask({ printer }: Conversation, exchange: Exchange): void {
  const [request] = exchange.requests;
  if (request === undefined || request.requestId === exchange.askedId) return;
  exchange.askedId = request.requestId;
  // What a person typed before the question was shown is no answer to it.
  if (process.stdin.isTTY) exchange.lines = [];
  printer.note(describeRequest(request), "yellow");
}

async function useLine(
  conversation: Conversation,
  exchange: Exchange,
  line: string,
): Promise<void> {
  const { remote, printer, onlyTurn } = conversation;
  const [request] = exchange.requests;
  if (line.trim() === "/cancel") return remote.cancel();
  if (request !== undefined) return answer(conversation, exchange, request, line);
  if (onlyTurn !== undefined) return printer.note("To prompt this session, use homeward attach.");
  if (process.stdin.isTTY) printer.skipPrompt(line);
  exchange.pendingTurns.add(await remote.prompt(line));
}

async function answer(
  { remote, printer }: Conversation,
  exchange: Exchange,
  request: PermissionRequest,
  line: string,
): Promise<void> {
  const option = chooseOption(request, line);
  if (option === undefined) return printer.note(howToAnswer(request));
  await remote.answer(request.requestId, option.optionId);
  exchange.requests.shift();
}

/** A script that has no more to say stays for its turns' output, unless they need an answer. */
function hasLeft({ onlyTurn }: Conversation, exchange: Exchange): boolean {
  if (exchange.hasMoreLines) return false;
  const isIdle = onlyTurn === undefined && exchange.pendingTurns.size === 0;
  return process.stdin.isTTY || exchange.requests.length > 0 || isIdle;
}

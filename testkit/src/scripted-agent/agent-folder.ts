import { once } from "node:events";
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createGates, type RestoreMethod, type Script } from "./script.ts";

const GATE_POLL_MS = 20;
const FIRST_SCRIPT: Script = { rules: [], restoresBy: ["load", "resume"] };

export interface ReceivedPrompt {
  kind: "prompt";
  /** The agent's own id for the session, which need not be the daemon's. */
  sessionId: string;
  cwd: string;
  text: string;
  /** The session's earlier prompts, as the agent remembers them: the last twenty. */
  history: string[];
  /** The request's `_meta`. */
  meta: Record<string, unknown>;
  pid: number;
}

export type Received =
  | ReceivedPrompt
  | { kind: "start"; pid: number; environmentNames: string[] }
  | { kind: "new" | RestoreMethod; sessionId: string; cwd: string }
  | { kind: "cancel"; sessionId: string }
  | { kind: "mode"; sessionId: string; modeId: string }
  /** `optionId` is absent when the request was cancelled. */
  | { kind: "permission"; sessionId: string; command: string; optionId?: string };

export interface StoredSession {
  sessionId: string;
  cwd: string;
  updatedAt: string;
  prompts: string[];
}

/** The files that agent processes share with whoever scripts them. They outlive any crash. */
export interface AgentFolder {
  readScript(): Script;
  writeScript(script: Script): void;
  record(received: Received): void;
  /** All but the first `skipped`. */
  received(skipped?: number): Received[];
  readSession(sessionId: string): StoredSession | undefined;
  writeSession(session: StoredSession): void;
  listSessions(): StoredSession[];
  release(gate: string): void;
  /** Resolves when the gate is released, or the signal aborts. */
  waitAt(gate: string, signal: AbortSignal): Promise<void>;
}

export function openAgentFolder(folder: string): AgentFolder {
  const scriptFile = join(folder, "script.json");
  const logFile = join(folder, "received.jsonl");
  const sessions = join(folder, "sessions");
  const gates = join(folder, "gates");
  const sessionFile = (id: string) => join(sessions, `${encodeURIComponent(id)}.json`);
  const gateFile = (gate: string) => join(gates, `${encodeURIComponent(gate)}.open`);
  mkdirSync(sessions, { recursive: true });
  mkdirSync(gates, { recursive: true });
  appendFileSync(logFile, "");

  return {
    readScript: () => readJson<Script>(scriptFile) ?? FIRST_SCRIPT,
    writeScript: (script) => replaceJson(scriptFile, script),
    record: (received) => appendFileSync(logFile, `${JSON.stringify(received)}\n`),
    received: (skipped) =>
      completeLines(logFile)
        .slice(skipped)
        .map((line) => JSON.parse(line) as Received),
    readSession: (sessionId) => readJson<StoredSession>(sessionFile(sessionId)),
    writeSession: (session) => replaceJson(sessionFile(session.sessionId), session),
    listSessions: () =>
      readdirSync(sessions)
        .filter((name) => name.endsWith(".json"))
        .flatMap((name) => readJson<StoredSession>(join(sessions, name)) ?? []),
    release: (gate) => writeFileSync(gateFile(gate), ""),
    async waitAt(gate, signal): Promise<void> {
      while (!signal.aborted && !existsSync(gateFile(gate))) await sleep(GATE_POLL_MS);
    },
  };
}

/** For agents that live in the process that scripts them. */
export function createMemoryFolder(): AgentFolder {
  let script = FIRST_SCRIPT;
  const log: Received[] = [];
  const sessions = new Map<string, StoredSession>();
  const gateNamed = createGates();

  return {
    readScript: () => script,
    writeScript(next): void {
      script = next;
    },
    record: (received) => void log.push(received),
    received: (skipped) => log.slice(skipped),
    readSession: (sessionId) => sessions.get(sessionId),
    writeSession: (session) => void sessions.set(session.sessionId, session),
    listSessions: () => [...sessions.values()],
    release: (gate) => gateNamed(gate).resolve(),
    async waitAt(gate, signal): Promise<void> {
      if (!signal.aborted) await Promise.race([gateNamed(gate).promise, once(signal, "abort")]);
    },
  };
}

function readJson<Value>(file: string): Value | undefined {
  return existsSync(file) ? (JSON.parse(readFileSync(file, "utf8")) as Value) : undefined;
}

/** Another process may read the file at any moment, and this one may be killed at any moment. */
function replaceJson(file: string, value: unknown): void {
  const draft = `${file}.${process.pid}.draft`;
  writeFileSync(draft, JSON.stringify(value));
  renameSync(draft, file);
}

/** What follows the last line break is still being written. */
function completeLines(file: string): string[] {
  return readFileSync(file, "utf8").split("\n").slice(0, -1);
}

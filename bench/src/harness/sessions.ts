import { randomUUID } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import type { Schemas } from "@homeward/sdk";
import type { Client } from "./client.ts";

/** The same requests serve Homeward and the peer. */
export type Api = Pick<Client, "send">;

export interface Pr {
  number: number;
  url: string;
  state?: "open" | "closed";
}

export const FIRST_PROMPT = "Fix the flaky upload test, and open a pull request.";
export const REPLY =
  "The test waited on a timer. It now waits on the upload, and the fix is pushed.";
/** A turn with this prompt never ends. */
export const ENDLESS_PROMPT = "Work until you are stopped.";
/** The argument of an agent that never finishes a wake, and what it echoes when one begins. */
export const HUNG_WAKE = "hung-wake";

const ALERT = "The check lint failed on acme/widgets#9517. Read its log, and fix it. ".repeat(7);

/** Pull requests on a host that cannot exist, for a measure in which nothing asks about them. */
export function unwatchedPrs(count: number): Pr[] {
  return Array.from({ length: count }, (_, index) => ({
    number: index + 1,
    url: `https://github.invalid/acme/widgets/pull/${index + 1}`,
  }));
}

/** The JSON of a prompt of 490 characters. Its key is random, as the GitHub channel's hashes are. */
export function newAlert(): string {
  return `{"prompt":[{"type":"text","text":"${ALERT}"}],"idempotencyKey":"github:${randomUUID()}"}`;
}

export function openSession(api: Api, cwd: string): Promise<Schemas["Attachment"]> {
  return api.send("POST", "/session", { cwd, sessionScope: "thread" });
}

export async function bind(api: Api, sessionId: string, pr: Pr): Promise<void> {
  const { number, url, state = "open" } = pr;
  await api.send("PATCH", `/session/${sessionId}/metadata`, { pr: { number, url, state } });
}

/** Types a prompt, and waits until its turn is in the given state. */
export async function runTurn(
  api: Api,
  sessionId: string,
  text: string,
  until: "running" | "completed",
): Promise<void> {
  const session = `/session/${sessionId}`;
  const body = { prompt: [{ type: "text", text }] };
  const { promptId } = await api.send<Schemas["Admission"]>("POST", `${session}/prompt`, body);
  for (;;) {
    await setImmediate();
    const turn = await api.send<Schemas["Turn"]>("GET", `${session}/turns/${promptId}`);
    if (turn.state === until) return;
    if (turn.state !== "queued" && turn.state !== "running") {
      throw new Error(`A turn that should be ${until} is ${turn.state}: ${turn.error}`);
    }
  }
}

/** Opens a session whose agent is in an endless turn, and returns the path that takes its prompts. */
export async function openBusySession(api: Api, cwd: string): Promise<string> {
  const { sessionId } = await openSession(api, cwd);
  await runTurn(api, sessionId, ENDLESS_PROMPT, "running");
  return `/session/${sessionId}/prompt`;
}

/** Leaves a sleeping session that has had one turn and follows the PR. Returns its id. */
export async function storeSession(api: Api, cwd: string, pr: Pr): Promise<string> {
  const { sessionId, clientId } = await openSession(api, cwd);
  await runTurn(api, sessionId, FIRST_PROMPT, "completed");
  await bind(api, sessionId, pr);
  await api.send("POST", `/session/${sessionId}/detach`, {}, { "X-Qwen-Client-Id": clientId });
  return sessionId;
}

import { randomUUID } from "node:crypto";
import { mkdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DAY_MS, isoTime, SECOND_MS } from "@homeward/base";
import { startModel } from "@homeward/testkit/loopback-model";
import { installProgram, PROGRAMS } from "@homeward/testkit/programs";
import { prepareRealAgent, qwenChatsFolder } from "@homeward/testkit/real-agents";
import { TOKEN } from "./client.ts";
import type { Harness } from "./harness.ts";
import { newPlace } from "./homeward.ts";
import type { Program } from "./server.ts";
import { ENDLESS_PROMPT, FIRST_PROMPT, type Pr, REPLY } from "./sessions.ts";
import { until } from "./until.ts";

export const PEER_NAME = `Qwen Code ${PROGRAMS.qwen.packages["@qwen-code/qwen-code"]}`;

export interface Peer extends Program, AsyncDisposable {
  workspace: string;
  /** Resolves once its agent waits for the model, and so has nothing left to do. */
  untilModelIsAsked(): Promise<void>;
  /** Writes the files that the peer keeps of one session for each PR. Returns the sessions' ids. */
  storeSessions(prs: readonly Pr[]): string[];
  /** Binds a stored session anew. The peer's own route takes only live ones. */
  rebind(sessionId: string, pr: Pr): void;
}

/** The real `qwen serve`, with no limit on its queue, and a model on loopback. */
export async function preparePeer(harness: Harness): Promise<Peer> {
  installProgram("qwen");
  const { home, workspace } = newPlace(harness);
  const model = await startModel();
  model.on(ENDLESS_PROMPT, { kind: "hold", gate: "never" });
  const qwen = prepareRealAgent("qwen", { home, modelUrl: model.baseUrl });
  const chats = qwenChatsFolder(home, workspace);
  const flags = "--hostname 127.0.0.1 --no-web --require-auth --max-pending-prompts-per-session 0";
  const args = [qwen.command, "serve", ...flags.split(" "), "--workspace", workspace];

  function rebind(sessionId: string, { number, url, state = "open" }: Pr): void {
    const prs = [{ number, url, state, createdAt: isoTime(Date.now()) }];
    writeFileSync(join(chats, `${sessionId}.pr.json`), JSON.stringify({ prs }));
  }

  function storeSession(pr: Pr, index: number): string {
    const sessionId = randomUUID();
    // The peer pages by the files' times, so no two may be the same.
    const at = new Date(Date.now() - 2 * DAY_MS + index * SECOND_MS);
    const path = join(chats, `${sessionId}.jsonl`);
    writeFileSync(path, transcript({ sessionId, cwd: workspace, timestamp: at.toISOString() }));
    utimesSync(path, at, at);
    rebind(sessionId, pr);
    return sessionId;
  }

  mkdirSync(chats, { recursive: true });
  return {
    home,
    workspace,
    cwd: workspace,
    args: (port) => [...args, "--port", String(port)],
    env: { ...qwen.env, QWEN_SERVER_TOKEN: TOKEN },
    storeSessions: (prs) => prs.map(storeSession),
    rebind,
    untilModelIsAsked: () => until("the peer to ask its model", () => model.prompts().length > 0),
    [Symbol.asyncDispose]: model.close,
  };
}

function transcript(shared: object): string {
  const asked = { role: "user", parts: [{ text: FIRST_PROMPT }] };
  const replied = { role: "model", parts: [{ text: REPLY }] };
  const first = { uuid: randomUUID(), parentUuid: null, type: "user", message: asked };
  const second = {
    uuid: randomUUID(),
    parentUuid: first.uuid,
    type: "assistant",
    message: replied,
  };
  return [first, second].map((record) => `${JSON.stringify({ ...shared, ...record })}\n`).join("");
}

import { randomUUID } from "node:crypto";
import { type Answer, accepted, lacksRoute } from "../trial/answer.ts";
import { type Call, checkFits } from "../trial/client.ts";
import type { Trial } from "../trial/trial.ts";
import { check, Missing } from "../trial/verdicts.ts";

export interface PromptExtras {
  idempotencyKey?: string;
  _meta?: Record<string, unknown>;
}

/** A session that this case made. No case touches any other. */
export interface Session {
  id: string;
  cwd: string;
  params: { id: string };
  /** The clients that the case holds, oldest first. */
  clients: string[];
  prompt(text: string, extras?: PromptExtras): Promise<Answer<"promptSession">>;
  /** A prompt that must be admitted. Returns its `promptId`. */
  admit(text: string, extras?: PromptExtras): Promise<string>;
  resume(): Promise<Answer<"restoreSession">>;
  /** Releases the oldest client. */
  detach(): Promise<void>;
}

export function promptBody(text: string, extras?: PromptExtras): object {
  return { prompt: [{ type: "text", text }], ...extras };
}

export function asClient(clientId: string | undefined): Pick<Call, "headers"> {
  return { headers: { "x-qwen-client-id": clientId } };
}

/** The path parameters of a session that does not exist. */
export function unknownSession(): { id: string } {
  return { id: randomUUID() };
}

/** Makes a live session with one client. A `core` case asks the driver first, if it can create. */
export async function openSession(trial: Trial, sourceType?: string): Promise<Session> {
  const { daemon } = trial.target;
  if (trial.profile === "core" && daemon?.driver.create) {
    const id = await daemon.run("create", { SOURCE_TYPE: sourceType ?? "default" });
    if (!/^\S+$/.test(id)) {
      throw new Error(
        `The driver's create command must print only the session's id. It printed: ${id}`,
      );
    }
    const session = hold(trial, id, daemon.workspace);
    accepted((await whenRoom(trial, async () => ({ answer: await session.resume() }))).answer);
    return session;
  }
  const { answer, session } = await whenRoom(trial, () => tryCreate(trial, { sourceType }));
  if (trial.profile === "core" && lacksRoute(answer)) {
    throw new Missing("POST /session, or create in the driver");
  }
  accepted(checkFits(answer));
  check(session, 'With sessionScope "thread", POST /session attached to an existing session.');
  return session;
}

/** Under a driver all sessions are ours, so a place will be free when one of them has closed. */
function whenRoom<Tried extends { answer: Answer }>(
  trial: Trial,
  open: () => Promise<Tried>,
): Promise<Tried> {
  return trial.until("there was room for a live session", async () => {
    const tried = await open();
    return !(trial.target.daemon && tried.answer.code === "session_limit_exceeded") && tried;
  });
}

/** The answer is not checked yet, because even a wrong one may name a session to clean up. */
export async function tryCreate(
  trial: Trial,
  fields: object,
): Promise<{ answer: Answer<"createSession">; session?: Session }> {
  // Without the scope, a daemon may hand us somebody's session.
  const body = { cwd: trial.target.daemon?.workspace, ...fields, sessionScope: "thread" };
  const answer = await trial.sendUnchecked("createSession", { body });
  if (answer.status !== 200 || !answer.body?.sessionId) return { answer };

  const { sessionId, workspaceCwd, clientId, attached } = answer.body;
  if (!attached) {
    trial.afterwards(() =>
      trial.sendUnchecked("deleteSessions", { body: { sessionIds: [sessionId] } }),
    );
  }
  const session = hold(trial, sessionId, workspaceCwd);
  session.clients.push(clientId);
  return attached ? { answer } : { answer, session };
}

function hold(trial: Trial, id: string, cwd: string): Session {
  const params = { id };
  const clients: string[] = [];
  const release = (clientId: string | undefined) =>
    trial.sendUnchecked("detachSession", { params, body: {}, ...asClient(clientId) });
  trial.afterwards(() => Promise.all(clients.map(release)));

  function prompt(text: string, extras?: PromptExtras): Promise<Answer<"promptSession">> {
    trial.needPrompts();
    return trial.send("promptSession", { params, body: promptBody(text, extras) });
  }

  return {
    id,
    cwd,
    params,
    clients,
    prompt,
    admit: async (text, extras) => accepted(await prompt(text, extras)).promptId,
    async resume(): Promise<Answer<"restoreSession">> {
      const answer = await trial.send("restoreSession", { params, body: { cwd } });
      if (answer.status === 200) clients.push(answer.body.clientId);
      return answer;
    },
    async detach(): Promise<void> {
      accepted(checkFits(await release(clients.shift())));
    },
  };
}

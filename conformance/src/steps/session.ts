import { randomUUID } from "node:crypto";
import { type Answer, accepted, lacksRoute } from "../harness/answer.ts";
import type { CaseContext } from "../harness/case.ts";
import { check, Missing } from "../harness/check.ts";
import { type Call, checkFits } from "../harness/client.ts";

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
export async function openSession(context: CaseContext, sourceType?: string): Promise<Session> {
  const { daemon } = context.target;
  if (context.profile === "core" && daemon?.driver.create) {
    const id = await daemon.run("create", { SOURCE_TYPE: sourceType ?? "default" });
    if (!/^\S+$/.test(id)) {
      throw new Error(
        `The driver's create command must print only the session's id. It printed: ${id}`,
      );
    }
    const session = hold(context, id, daemon.workspace);
    accepted((await whenRoom(context, async () => ({ answer: await session.resume() }))).answer);
    return session;
  }
  const { answer, session } = await whenRoom(context, () => tryCreate(context, { sourceType }));
  if (context.profile === "core" && lacksRoute(answer)) {
    throw new Missing("POST /session, or create in the driver");
  }
  accepted(checkFits(answer));
  check(session, 'With sessionScope "thread", POST /session attached to an existing session.');
  return session;
}

/** Under a driver all sessions are ours, so a place will be free when one of them has closed. */
function whenRoom<Tried extends { answer: Answer }>(
  context: CaseContext,
  open: () => Promise<Tried>,
): Promise<Tried> {
  return context.until("there was room for a live session", async () => {
    const tried = await open();
    return !(context.target.daemon && tried.answer.code === "session_limit_exceeded") && tried;
  });
}

/** The answer is not checked yet, because even a wrong one may name a session to clean up. */
export async function tryCreate(
  context: CaseContext,
  fields: object,
): Promise<{ answer: Answer<"createSession">; session?: Session }> {
  // Without the scope, a daemon may hand us somebody's session.
  const body = { cwd: context.target.daemon?.workspace, ...fields, sessionScope: "thread" };
  const answer = await context.sendUnchecked("createSession", { body });
  if (answer.status !== 200 || !answer.body?.sessionId) return { answer };

  const { sessionId, workspaceCwd, clientId, attached } = answer.body;
  if (!attached) {
    context.afterwards(() =>
      context.sendUnchecked("deleteSessions", { body: { sessionIds: [sessionId] } }),
    );
  }
  const session = hold(context, sessionId, workspaceCwd);
  session.clients.push(clientId);
  return attached ? { answer } : { answer, session };
}

function hold(context: CaseContext, id: string, cwd: string): Session {
  const params = { id };
  const clients: string[] = [];
  const release = (clientId: string | undefined) =>
    context.sendUnchecked("detachSession", { params, body: {}, ...asClient(clientId) });
  context.afterwards(() => Promise.all(clients.map(release)));

  function prompt(text: string, extras?: PromptExtras): Promise<Answer<"promptSession">> {
    context.needPrompts();
    return context.send("promptSession", { params, body: promptBody(text, extras) });
  }

  return {
    id,
    cwd,
    params,
    clients,
    prompt,
    admit: async (text, extras) => accepted(await prompt(text, extras)).promptId,
    async resume(): Promise<Answer<"restoreSession">> {
      const answer = await context.send("restoreSession", { params, body: { cwd } });
      if (answer.status === 200) clients.push(answer.body.clientId);
      return answer;
    },
    async detach(): Promise<void> {
      accepted(checkFits(await release(clients.shift())));
    },
  };
}

/** Keys are scoped to a session, so every case can use this one. */
export const KEYED = { idempotencyKey: "conformance:key" };

/** The key's `promptId`, or nothing when the key is void. */
export async function settle(
  context: CaseContext,
  { params }: Session,
  idempotencyKey: string,
): Promise<string | undefined> {
  const settlement = accepted(
    await context.send("settlePrompt", { params, body: { idempotencyKey } }),
  );
  return settlement.outcome === "admitted" ? settlement.promptId : undefined;
}

export const RELAY_KEYS = {
  marker: "qwen.channel.prompt",
  intent: "qwen.daemon.channelBoundRelay",
  credential: "qwen.daemon.channelPromptAuthorization",
};

export function relayed(credential: string): { _meta: Record<string, unknown> } {
  const { marker, intent, credential: credentialKey } = RELAY_KEYS;
  return { _meta: { [marker]: true, [intent]: true, [credentialKey]: credential } };
}

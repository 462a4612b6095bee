import {
  type Client,
  type ClientOptions,
  createBoundSessions,
  createClient,
  DaemonError,
  type DeliveryResult,
  type Failure,
  type Schemas,
  unwrap,
} from "@homeward/sdk";
import type { CoreContext } from "../core-context.ts";
import { type Answer, ask, readTurn, settleKey } from "../daemon-requests.ts";
import type { ConversationSettings } from "../message.ts";
import type { Setback } from "../patience.ts";

export interface SessionAddress {
  sessionId: string;
  cwd: string | undefined;
  /** The daemon's URL. Left out for the first daemon, whose port may differ at each start. */
  daemon?: string | undefined;
}

/** A registration that keeps its session live until it is detached. */
export interface HeldClient extends SessionAddress {
  clientId: string;
  /** The session's latest event when the client was attached, if the daemon said. */
  lastEventId?: number | undefined;
}

/** The requests that conversations make. None throws: a failure is a value, with its class. */
export interface Daemons {
  create(): Promise<Answer<HeldClient>>;
  resume(session: SessionAddress): Promise<Answer<HeldClient>>;
  detach(client: HeldClient): Promise<Answer<unknown>>;
  close(session: SessionAddress): Promise<Answer<unknown>>;
  prompt(session: SessionAddress, text: string, key: string): Promise<DeliveryResult>;
  settle(session: SessionAddress, key: string): Promise<Answer<Schemas["Settlement"]>>;
  turn(session: SessionAddress, promptId: string): Promise<Answer<Schemas["Turn"]>>;
  optionsFor(session: Pick<SessionAddress, "daemon">): ClientOptions;
}

export function connectDaemons(context: CoreContext, settings: ConversationSettings): Daemons {
  // No relay credential: these prompts are a person's own, and must not wait as relayed ones do.
  function optionsFor({ daemon }: Pick<SessionAddress, "daemon">): ClientOptions {
    const known = context.daemons.find(({ baseUrl }) => daemon === undefined || baseUrl === daemon);
    if (known === undefined) throw new Error(`The daemon at ${daemon} is no longer configured.`);
    return { baseUrl: known.baseUrl, token: known.token, fetch: context.fetch };
  }

  function clientOf(session: Pick<SessionAddress, "daemon">): Client {
    return createClient(optionsFor(session));
  }

  async function create(): Promise<HeldClient> {
    const { cwd, agent } = settings;
    const body = { cwd, agent, sessionScope: "thread", sourceType: "channel" } as const;
    const attachment = await unwrap(clientOf({}).POST("/session", { body }));
    const client = heldClient(attachment, undefined);
    if (!attachment.attached) return client;
    // That session is someone's own, and its replies would be published.
    await ask(() => detach(client));
    throw new Error("The daemon attached to an existing session instead of starting a new one.");
  }

  async function resume(session: SessionAddress): Promise<HeldClient> {
    const request = { ...pathOf(session), body: { cwd: session.cwd } };
    const attachment = await unwrap(clientOf(session).POST("/session/{id}/resume", request));
    return heldClient({ ...attachment, sessionId: session.sessionId }, session.daemon);
  }

  function detach(client: HeldClient): Promise<unknown> {
    const params = { ...pathOf(client).params, header: { "X-Qwen-Client-Id": client.clientId } };
    return unwrap(clientOf(client).POST("/session/{id}/detach", { params }));
  }

  return {
    create: () => ask(create),
    resume: (session) => ask(() => resume(session)),
    detach: (client) => ask(() => detach(client)),
    close: (session) =>
      ask(() => unwrap(clientOf(session).DELETE("/session/{id}", pathOf(session)))),
    prompt: (session, text, key) =>
      createBoundSessions(optionsFor(session)).deliverPrompt(session.sessionId, text, key, session),
    settle: (session, key) => ask(() => settleKey(clientOf(session), session.sessionId, key)),
    turn: (session, promptId) =>
      ask(() => readTurn(clientOf(session), session.sessionId, promptId)),
    optionsFor,
  };
}

export function setbackOf({ outcome, message, retryAfterMs }: Failure): Setback {
  const passes = outcome === "queue-full" || outcome === "unavailable";
  return { kind: passes ? "backpressure" : "failure", reason: message, retryAfterMs };
}

function pathOf({ sessionId }: SessionAddress): { params: { path: { id: string } } } {
  return { params: { path: { id: sessionId } } };
}

function heldClient(attachment: Schemas["Attachment"], daemon: string | undefined): HeldClient {
  const { sessionId, workspaceCwd: cwd, clientId, lastEventId } = attachment;
  if ([sessionId, cwd, clientId].some((field) => typeof field !== "string")) {
    throw new DaemonError("The daemon's answer is malformed: it names no session or client.");
  }
  return { sessionId, cwd, daemon, clientId, lastEventId };
}

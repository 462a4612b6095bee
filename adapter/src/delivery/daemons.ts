import { HOUR_MS, MINUTE_MS } from "@homeward/base";
import type {
  BoundSessions,
  Client,
  ClientOptions,
  DeliveryResult,
  Failure,
  Schemas,
} from "@homeward/sdk";
import {
  classifyFailure,
  createBoundSessions,
  createClient,
  DaemonError,
  unwrap,
} from "@homeward/sdk";
import type { ChannelContext } from "../channels/channel.ts";

/** Another daemon may come up at the same address. */
const FEATURES_LIFE_MS = 10 * MINUTE_MS;
const NO_SUCH_ROUTE = [404, 405, 501];
const RATE_LIMITED = 429;
const MAX_WAIT_MS = HOUR_MS;
/** Longer than the daemon lets a command run. */
const SHELL_WAIT_MS = 2 * MINUTE_MS;
const MAX_PATH_LENGTH = 1024;

type Feature =
  | "durable"
  | "session_turn_status"
  | "comment_attribution"
  | "covered_keys"
  | "needs"
  | "files"
  | keyof typeof LACKS;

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

export interface StoredPrompt {
  session: SessionAddress;
  key: string;
  text: string;
  /** A key for each thing that it tells of. */
  coveredKeys?: string[];
}

interface NamedBytes {
  name: string;
  bytes: Uint8Array;
}

/** What a daemon said, or the class of its failure. */
export type DaemonAnswer<Value> = { outcome: "ok"; value: Value } | Failure;

type Asked<Name extends keyof Schemas> = Promise<DaemonAnswer<Schemas[Name]>>;

/** The requests that channels make of their daemons. None throws, and those that recur keep to `Retry-After`. */
export interface Daemons {
  urls: string[];
  /** Undefined while the daemon has not said. */
  has(daemon: string | undefined, feature: Feature): Promise<boolean | undefined>;
  bindings(daemon: string): Asked<"PrBindings">;
  needs(daemon: string): Asked<"NeedList">;
  attribute(daemon: string, comment: Schemas["AttributionRequest"]): Asked<"Attribution">;
  create(settings: { cwd?: string; agent?: string }): Promise<DaemonAnswer<HeldClient>>;
  resume(session: SessionAddress): Promise<DaemonAnswer<HeldClient>>;
  detach(client: HeldClient): Promise<DaemonAnswer<unknown>>;
  close(session: SessionAddress): Promise<DaemonAnswer<unknown>>;
  /** Wakes the session if it sleeps, and lets go of it again. */
  prompt(prompt: StoredPrompt): Promise<DeliveryResult>;
  /** Answers with the path, or with nothing if the daemon cannot write one now. */
  writeFile(session: SessionAddress, text: string): Promise<string | undefined>;
  writeAttachment(
    session: SessionAddress,
    file: NamedBytes,
  ): Promise<DaemonAnswer<{ path: string }>>;
  /** The daemon decides whether the file may leave. */
  readAttachment(session: SessionAddress, path: string): Promise<DaemonAnswer<NamedBytes>>;
  runShell(session: SessionAddress, command: string): Asked<"ShellResult">;
  cancel(session: SessionAddress, promptId: string): Promise<DaemonAnswer<unknown>>;
  settle(session: SessionAddress, key: string): Asked<"Settlement">;
  turn(session: SessionAddress, promptId: string): Asked<"Turn">;
  answerPermission(
    session: SessionAddress,
    requestId: string,
    body: Schemas["PermissionAnswer"],
  ): Promise<DaemonAnswer<unknown>>;
  /** A rate limit holds all of a daemon's sessions, and a full queue only one. */
  isWaiting(session: SessionAddress): boolean;
  optionsFor(session: Pick<SessionAddress, "daemon">): ClientOptions;
}

interface Link {
  options: ClientOptions;
  client: Client;
  bound: BoundSessions;
  features?: { names: string[]; atMs: number };
}

const LACKS = {
  attachments: "The daemon takes and gives no attachments.",
  shell: "The daemon runs no shell commands. allowShell: true in its config lets it.",
};

const ASKED_TO_WAIT = {
  outcome: "unavailable",
  message: "The daemon asked us to wait.",
  mayHaveLanded: false,
} as const;

/**
 * A person's own prompts go without the relay credential, or they would wait as relayed ones do.
 * `onGone` hears of each session that can take no prompt, whatever the one who asked then does.
 */
export function connectDaemons(
  { daemons, fetch, clock, waits }: Pick<ChannelContext, "daemons" | "fetch" | "clock" | "waits">,
  prompts: "relayed" | "typed",
  onGone?: (session: SessionAddress, failure: Failure) => void,
): Daemons {
  const links = daemons.map(({ baseUrl, token, relayCredential }): Link => {
    const options = { baseUrl, token, fetch };
    const relay = prompts === "relayed" ? { relayCredential } : {};
    const bound = createBoundSessions({ ...options, ...relay });
    return { options, client: createClient(options), bound };
  });
  const urls = daemons.map(({ baseUrl }) => baseUrl);

  function linkTo(daemon: string | undefined): Link {
    const link = links[daemon === undefined ? 0 : urls.indexOf(daemon)];
    if (link === undefined) throw new Error(`The daemon at ${daemon} is no longer configured.`);
    return link;
  }

  /** Makes a request about one session. */
  function call<Value>(
    { daemon, sessionId: id }: SessionAddress,
    request: (client: Client, params: { path: { id: string } }) => Promise<Value>,
  ): Promise<DaemonAnswer<Value>> {
    return ask(() => request(linkTo(daemon).client, { path: { id } }));
  }

  /** Another daemon may have a route of the same name that keeps other promises. */
  async function callFeature<Value>(
    session: SessionAddress,
    feature: keyof typeof LACKS,
    request: (client: Client, params: { path: { id: string } }) => Promise<Value>,
  ): Promise<DaemonAnswer<Value>> {
    const hasIt = await has(session.daemon, feature);
    if (hasIt) return call(session, request);
    return hasIt === undefined
      ? { outcome: "unavailable", message: "The daemon does not answer." }
      : { outcome: "failed", message: LACKS[feature], status: 404 };
  }

  function limitOf({ daemon = urls[0] }: Pick<SessionAddress, "daemon">): string {
    return `prompts ${daemon}`;
  }

  function scopesOf(session: SessionAddress): [all: string, one: string] {
    return [limitOf(session), `${limitOf(session)} ${session.sessionId}`];
  }

  async function unlessWaiting<
    Result extends { outcome: string } & Partial<Omit<Failure, "outcome">>,
  >(
    [whenLimited, otherwise]: [string, string?],
    request: () => Promise<Result>,
  ): Promise<Result | typeof ASKED_TO_WAIT> {
    if (waits.until(whenLimited) || (otherwise && waits.until(otherwise))) return ASKED_TO_WAIT;
    const result = await request();
    const scope = result.status === RATE_LIMITED ? whenLimited : otherwise;
    if (scope && result.retryAfterMs) {
      waits.hold(scope, clock.now() + Math.min(result.retryAfterMs, MAX_WAIT_MS));
    }
    return result;
  }

  function noteIfGone<Result extends DeliveryResult | DaemonAnswer<unknown>>(
    session: SessionAddress,
  ): (result: Result) => Result {
    return (result) => {
      if (result.outcome === "gone") onGone?.(session, result);
      return result;
    };
  }

  async function has(daemon: string | undefined, feature: Feature): Promise<boolean | undefined> {
    if (daemon !== undefined && !urls.includes(daemon)) return false;
    const link = linkTo(daemon);
    if (!link.features || Math.abs(clock.now() - link.features.atMs) > FEATURES_LIFE_MS) {
      const answer = await ask(() => unwrap(link.client.GET("/capabilities")));
      if (answer.outcome === "ok" && Array.isArray(answer.value.features)) {
        link.features = { names: answer.value.features, atMs: clock.now() };
      } else if (answer.outcome !== "ok" && NO_SUCH_ROUTE.includes(answer.status ?? 0)) {
        link.features = { names: [], atMs: clock.now() };
      }
    }
    return link.features?.names.includes(feature);
  }

  async function create({ cwd, agent }: { cwd?: string; agent?: string }): Promise<HeldClient> {
    const body = { cwd, agent, sessionScope: "thread", sourceType: "channel" } as const;
    const attachment = await unwrap(linkTo(undefined).client.POST("/session", { body }));
    const client = heldClient(attachment, undefined);
    if (!attachment.attached) return client;
    // That session is someone's own, and its replies would be published.
    await detach(client);
    throw new Error("The daemon attached to an existing session instead of starting a new one.");
  }

  function resume(session: SessionAddress): Promise<DaemonAnswer<HeldClient>> {
    const { sessionId, cwd, daemon } = session;
    return call(session, async (client, params) => {
      const woken = await unwrap(client.POST("/session/{id}/resume", { params, body: { cwd } }));
      return heldClient({ ...woken, sessionId }, daemon);
    });
  }

  function detach(held: HeldClient): Promise<DaemonAnswer<unknown>> {
    const header = { "X-Qwen-Client-Id": held.clientId };
    // It frees an agent, so only its own refusal holds it back.
    return unlessWaiting([`detach ${held.clientId}`], () =>
      call(held, (client, params) =>
        unwrap(client.POST("/session/{id}/detach", { params: { ...params, header } })),
      ),
    );
  }

  async function writeFile(session: SessionAddress, text: string): Promise<string | undefined> {
    if (!(await has(session.daemon, "files"))) return undefined;
    const answer = await call(session, (client, params) =>
      unwrap(client.POST("/session/{id}/files", { params, body: { text } })),
    );
    const path = answer.outcome === "ok" ? answer.value.path : undefined;
    return typeof path === "string" && path.length <= MAX_PATH_LENGTH ? path : undefined;
  }

  return {
    ...{ urls, has, detach, writeFile },
    bindings: (daemon) =>
      unlessWaiting([`bindings ${daemon}`], () => ask(linkTo(daemon).bound.listPrBindings)),
    needs: (daemon) => ask(() => unwrap(linkTo(daemon).client.GET("/needs"))),
    attribute: (daemon, body) =>
      ask(() => unwrap(linkTo(daemon).client.POST("/sessions/attribute-comment", { body }))),
    create: (settings) => unlessWaiting([limitOf({})], () => ask(() => create(settings))),
    resume: (session) => unlessWaiting([limitOf(session)], () => resume(session)),
    writeAttachment: (session, { name, bytes }) =>
      callFeature(session, "attachments", (client, params) => {
        const body = { name, data: Buffer.from(bytes).toString("base64") };
        return unwrap(client.POST("/session/{id}/attachments", { params, body }));
      }),
    readAttachment: (session, path) =>
      callFeature(session, "attachments", async (client, ofSession) => {
        const params = { ...ofSession, query: { path } };
        const { name, data } = await unwrap(client.GET("/session/{id}/attachments", { params }));
        return { name, bytes: Buffer.from(data, "base64") };
      }),
    runShell: (session, command) =>
      callFeature(session, "shell", (_, params) => {
        const client = createClient({
          ...linkTo(session.daemon).options,
          timeoutMs: SHELL_WAIT_MS,
        });
        return unwrap(client.POST("/session/{id}/shell", { params, body: { command } }));
      }),
    cancel: (session, promptId) =>
      call(session, (client, ofSession) => {
        const params = { ...ofSession, query: { promptId } };
        return unwrap(client.POST("/session/{id}/cancel", { params }));
      }),
    close: (session) =>
      call(session, (client, params) => unwrap(client.DELETE("/session/{id}", { params }))),
    prompt: ({ session, text, key, coveredKeys }) =>
      unlessWaiting(scopesOf(session), () =>
        linkTo(session.daemon).bound.deliverPrompt(session.sessionId, text, key, {
          ...session,
          coveredKeys,
        }),
      ).then(noteIfGone(session)),
    settle: (session, idempotencyKey) =>
      unlessWaiting(scopesOf(session), () =>
        call(session, (client, params) =>
          unwrap(client.POST("/session/{id}/settle", { params, body: { idempotencyKey } })),
        ),
      ).then(noteIfGone(session)),
    turn: (session, promptId) =>
      unlessWaiting(scopesOf(session), () =>
        call(session, (client, { path }) => {
          const params = { path: { ...path, promptId } };
          return unwrap(client.GET("/session/{id}/turns/{promptId}", { params }));
        }),
      ),
    answerPermission: (session, requestId, body) =>
      call(session, (client, { path }) => {
        const params = { path: { ...path, requestId } };
        return unwrap(client.POST("/session/{id}/permission/{requestId}", { params, body }));
      }),
    isWaiting: (session) => scopesOf(session).some((scope) => waits.until(scope) !== undefined),
    optionsFor: ({ daemon }) => linkTo(daemon).options,
  };
}

export async function ask<Value>(request: () => Promise<Value>): Promise<DaemonAnswer<Value>> {
  try {
    return { outcome: "ok", value: await request() };
  } catch (error) {
    return classifyFailure(error);
  }
}

/** Two daemons may use one session id. */
export function sessionKey({ daemon, sessionId }: Omit<SessionAddress, "cwd">): string {
  return `${daemon} ${sessionId}`;
}

function heldClient(attachment: Schemas["Attachment"], daemon: string | undefined): HeldClient {
  const { sessionId, workspaceCwd: cwd, clientId, lastEventId } = attachment;
  if ([sessionId, cwd, clientId].some((field) => typeof field !== "string")) {
    throw new DaemonError("The daemon's answer is malformed: it names no session or client.");
  }
  return { sessionId, cwd, daemon, clientId, lastEventId };
}

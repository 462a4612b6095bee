// Written against 0.1.0, and never edited. If it stops type-checking, so has some user's program.
import {
  type BoundSessions,
  type BoundSessionsOptions,
  type Client,
  type ClientOptions,
  classifyFailure,
  type components,
  createBoundSessions,
  createClient,
  DaemonError,
  type DeliveryResult,
  type Failure,
  type paths,
  type Schemas,
  type StreamOptions,
  streamEvents,
  unwrap,
} from "@homeward/sdk";
import {
  type ChannelHost,
  type CreatePlatform,
  type Dialect,
  type FindResult,
  type Message,
  markdownDialect,
  type OutgoingPart,
  type Platform,
  type Preview,
  type SendResult,
  type SentQuery,
} from "homeward/channel";

const options: ClientOptions = {
  baseUrl: "http://127.0.0.1:4180",
  token: "t",
  timeoutMs: 1,
  fetch,
};

export async function deliver(number: number): Promise<string | number | boolean | undefined> {
  const relay: BoundSessionsOptions = { ...options, relayCredential: "r" };
  const sessions: BoundSessions = createBoundSessions(relay);
  const { bindings, partial }: Schemas["PrBindings"] = await sessions.listPrBindings();
  const row = bindings.find(({ prs }) => prs.some((pr) => pr.number === number));
  if (row === undefined) return partial;

  await sessions.deliverPrompt(row.sessionId, "With no key.");
  const result: DeliveryResult = await sessions.deliverPrompt(row.sessionId, "Hello.", "key", {
    cwd: row.workspaceCwd,
  });
  switch (result.outcome) {
    case "delivered":
      return result.promptId;
    case "gone":
      return result.code ?? result.status;
    case "queue-full":
      return result.retryAfterMs;
    case "unavailable":
      return result.mayHaveLanded;
    case "failed":
      return result.message;
    default:
      return result satisfies never;
  }
}

export async function converse(text: string): Promise<components["schemas"]["Turn"] | Failure> {
  const client: Client = createClient(options);
  const create: keyof paths = "/session";
  try {
    const { sessionId: id } = await unwrap(
      client.POST(create, { body: { sessionScope: "thread" } }),
    );
    const body = { prompt: [{ type: "text" as const, text }] };
    const { promptId, lastEventId } = await unwrap(
      client.POST("/session/{id}/prompt", { params: { path: { id } }, body }),
    );
    const from: StreamOptions = { lastEventId, signal: AbortSignal.timeout(1), onDisconnect() {} };
    for await (const event of streamEvents(options, id, from)) {
      if (event.type === "turn_complete" && event.promptId === promptId) break;
    }
    const params = { path: { id, promptId } };
    return await unwrap(client.GET("/session/{id}/turns/{promptId}", { params }));
  } catch (error) {
    if (error instanceof DaemonError) console.log(error.status, error.code, error.retryAfterMs);
    return classifyFailure(error);
  }
}

export const createPlatform: CreatePlatform = (settings, host: ChannelHost): Platform => {
  const dialect: Dialect = markdownDialect(4000);
  const sender = { id: "1", name: "operator" };
  const message: Message = {
    id: "1",
    sentAtMs: host.now(),
    thread: "t",
    address: "a",
    sender,
    prompt: "Hi.",
  };
  return {
    dialect,
    isPublic: false,
    polling: { intervalMs: 1000, collect: async () => void host.receive(message) },
    async send({ address, text, plain }: OutgoingPart): Promise<SendResult> {
      const { ok } = await host.fetch(String(settings.url), {
        body: `${address} ${plain} ${text}`,
      });
      return ok ? { outcome: "sent" } : { outcome: "deferred", reason: "busy", retryAfterMs: 1 };
    },
    findSent: async ({ marker, sentAtMs }: SentQuery): Promise<FindResult> =>
      marker && sentAtMs ? { outcome: "found" } : { outcome: "absent" },
    preview: (preview: Preview) => host.log.info({ preview }, "Streaming"),
  };
};

// Written against what 0.2.0 added, and never edited. If it stops type-checking, so has some user's program.
import { type FullHost, type FullPlatform, markdownDialect } from "homeward/channel";
import type { Bench, ChannelUnderTest, Person } from "homeward/channel-tests";
import {
  type ClientOptions,
  createBoundSessions,
  createClient,
  isEvent,
  type Schemas,
  streamEvents,
  unwrap,
} from "homeward/sdk";

const options: ClientOptions = { baseUrl: "http://127.0.0.1:4180", token: "t" };
const client = createClient(options);

export async function tellOnce(id: string): Promise<string | number | undefined> {
  const params = { path: { id } };
  const body = { text: "A long log." };
  const { path } = await unwrap(client.POST("/session/{id}/files", { params, body }));
  const sent = await createBoundSessions(options).deliverPrompt(id, `Read ${path}`, "key", {
    coveredKeys: ["log"],
  });
  if (sent.outcome !== "delivered") return sent.hold?.retryAt ?? sent.hold?.cause;

  for await (const event of streamEvents(options, id, { lastEventId: 0 })) {
    if (isEvent(event, "turn_error")) return event.data.cause ?? event.data.message;
    if (isEvent(event, "turn_complete")) break;
  }
  const turn: Schemas["Turn"] = await unwrap(
    client.GET("/session/{id}/turns/{promptId}", {
      params: { path: { id, promptId: sent.promptId } },
    }),
  );
  return turn.pushed?.commits[0]?.sha ?? turn.usage?.tokens;
}

export async function listWhatNeedsMe(): Promise<(string | undefined)[]> {
  const { needs } = await unwrap(client.GET("/needs"));
  const { items } = await unwrap(client.GET("/channels/attention"));
  const { events } = await unwrap(client.GET("/channels/events"));
  return [
    ...[...needs, ...items].map(({ cause, remedy }) => `${cause} ${remedy}`),
    ...events.map(({ outcome }) => outcome?.summary),
  ];
}

export function createPlatform(_options: Record<string, unknown>, host: FullHost): FullPlatform {
  return {
    dialect: markdownDialect(4000),
    isPublic: false,
    hasCaseSensitiveIds: true,
    dedupesForMs: 1000,
    async connect(link) {
      const socket = await link.openSocket("wss://chat.example", {
        onMessage: (data, own) => own.send(host.press({ value: String(data), senderId: "1" }).text),
        onClose: (code) => link.drop(`It closed with ${code}.`, { retryAfterMs: 1 }),
      });
      link.every(1000, () => socket.send(host.storage.get("cursor") ?? ""));
      const cancel = host.after(1000, () => host.storage.delete("cursor"));
      link.signal.addEventListener("abort", cancel);
    },
    async send({ id, address, latestAddress, index, title }) {
      host.storage.set(id, `${title} ${index}`, 1000);
      host.moveChat({ from: "t", to: "u", fromAddress: address, toAddress: latestAddress });
      return { outcome: "held", reason: "The chat's window is shut." };
    },
    cards: {
      hasButtons: true,
      streamEveryMs: 1000,
      post: async ({ buttons, plainText }) => ({
        outcome: "sent",
        ref: buttons[0]?.value ?? plainText,
      }),
      update: async ({ kind, state }, ref) => ({ outcome: "sent", ref: `${ref} ${kind} ${state}` }),
    },
    media: {
      fetch: ({ ref }) => host.download(ref, { hosts: ["*.chat.example"], headers: {} }),
      send: async ({ kind, name, bytes }) => ({
        outcome: "refused",
        reason: `The ${kind} ${name} has ${bytes.length} bytes.`,
      }),
    },
    chatOf: (address) => address,
    addressOf: (userId) => userId,
    account: () => host.credentials()?.name,
    commandPrefix: () => "@bot ",
    onTurn: async ({ messageId, state }) => host.log.info({ messageId }, state),
    check: async () => "Signed in.",
    async login({ say, showCode, ask }) {
      say("Scan this.");
      showCode("https://chat.example/login");
      return { name: await ask("Your name?") };
    },
  };
}

const ignore = (): void => {};
const person: Person = { id: "1", name: "operator" };

export const subject: ChannelUnderTest = {
  limit: { size: 4000, unit: "bytes" },
  hasDirectChats: true,
  hasGroups: false,
  can: ["socket", "dedupe", "window", "streaming", "buttons", "media-in", "media-out", "check"],
  people: [person, person, person],
  open: (): Bench => ({
    config: { type: "module" },
    credentials: { name: "bot" },
    posted: () => [{ sent: "Hi.", shown: "Hi.", buttons: ["yes"], isStreaming: false }],
    files: () => [new Uint8Array()],
    ...{ say: ignore, limitNextSend: ignore, loseNextAnswer: ignore, close: ignore },
    ...{ dropSocket: ignore, loseNextSend: ignore, shutWindow: ignore },
    ...{ press: ignore, sendImage: ignore },
  }),
};

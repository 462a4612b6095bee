import { DAY_MS, HOUR_MS } from "@homeward/base";
import type { Destination, SendResult } from "../../chat/outbox/part.ts";
import type { ChannelStorage } from "../../chat/state/storage.ts";
import { failureOf } from "../../chat/wire/request.ts";
import type { QqAnswer, QqApi } from "./api.ts";
import type { QqAddress } from "./read-event.ts";

/** What a reply answers: a message, a press, or nothing. QQ refuses a repeated `msg_id` and `msg_seq`. */
interface Key {
  msg_id?: string;
  event_id?: string;
  msg_seq?: number;
}

type Attempt = SendResult | { outcome: "bad-link"; reason: string };
type Verdict = Attempt | { outcome: "duplicate"; reason: string };

/** The maker's reference lists only some of these. The rest are as other clients report them. */
const OUTCOMES: [Verdict["outcome"], number[]][] = [
  // Taken, and shown once QQ has reviewed it.
  ["sent", [304023, 304024]],
  ["duplicate", [40054005]],
  ["deferred", [22009, 40034100]],
  ["held", [304027, 304103, 40034005, 40034024, 40034025, 40034026, 40034102, 40034105, 40034128]],
  ["bad-markup", [50054, 50055, 50056, 50057, 304036, 40034011, 40034012, 40034124, 40034127]],
  ["bad-link", [304003, 40034028, 40054010]],
];

interface Replies {
  /** `body` is the message, less its key. */
  send(to: Destination, body: object): Promise<Attempt>;
  /** A press opens a window, as a message does. */
  notePress(chat: string, eventId: string): void;
}

/** Sends each part in a reply window that is open, and never in two. */
export function createReplies(api: QqApi, storage: ChannelStorage): Replies {
  /** The last has no key. QQ has withdrawn such messages, but still takes them from some bots. */
  function windowsFor({ address, latestAddress }: Destination): Key[] {
    const [own, latest]: QqAddress[] = [JSON.parse(address), JSON.parse(latestAddress)];
    const messageIds = new Set([own?.messageId, latest?.messageId].filter(Boolean));
    const eventId = storage.get(`press:${own?.chat}`);
    const press = eventId === undefined ? [] : [{ event_id: eventId }];
    return [...[...messageIds].map((msg_id) => ({ msg_id })), ...press, {}];
  }

  function nextKeyIn(window: Key): Key {
    const id = window.msg_id ?? window.event_id;
    if (id === undefined) return window;
    const msg_seq = Number(storage.get(`seq:${id}`) ?? 0) + 1;
    storage.set(`seq:${id}`, String(msg_seq), DAY_MS);
    return { ...window, msg_seq };
  }

  function post({ address }: Destination, body: object, key: Key): Promise<Verdict> {
    const { chat }: QqAddress = JSON.parse(address);
    return api.call(`/v2/${chat}/messages`, { json: { ...body, ...key } }).then(judge, failureOf);
  }

  async function sendFirst(to: Destination, body: object, window: Key): Promise<Attempt> {
    const key = nextKeyIn(window);
    storage.set(`part:${to.id}`, JSON.stringify(key), DAY_MS);
    const attempt = await post(to, body, key);
    if (attempt.outcome === "sent" || attempt.outcome === "unclear") return attempt;
    storage.delete(`part:${to.id}`);
    // This key is new to us, so what QQ has under it is not this part.
    if (attempt.outcome === "duplicate") return { ...attempt, outcome: "deferred" };
    const isUnprompted = key.msg_seq === undefined;
    const isShut = isUnprompted && ["refused", "deferred"].includes(attempt.outcome);
    return isShut ? { outcome: "held", reason: attempt.reason, ...waitOf(attempt) } : attempt;
  }

  /** The part may have arrived, so only its first key will do, even if that window has shut. */
  async function sendAgain(to: Destination, body: object, key: Key): Promise<Attempt> {
    const doubt = "QQ may have taken this message, and can no longer say.";
    if (key.msg_id === undefined) return { outcome: "unclear", reason: doubt };
    const attempt = await post(to, body, key);
    if (attempt.outcome === "duplicate") return { outcome: "sent" };
    return attempt.outcome === "held" ? { outcome: "unclear", reason: doubt } : attempt;
  }

  return {
    async send(to, body) {
      const usedKey = storage.get(`part:${to.id}`);
      if (usedKey !== undefined) return sendAgain(to, body, JSON.parse(usedKey));
      let attempt: Attempt = { outcome: "held", reason: "No reply window is open." };
      for (const window of windowsFor(to)) {
        if (attempt.outcome === "held") attempt = await sendFirst(to, body, window);
      }
      return attempt;
    },
    notePress: (chat, eventId) => storage.set(`press:${chat}`, eventId, HOUR_MS),
  };
}

/** Unprompted messages have a quota by the month, which must not hold up the other chats. */
function waitOf({ outcome }: Attempt): { retryAfterMs?: number } {
  return outcome === "deferred" ? { retryAfterMs: HOUR_MS } : {};
}

function judge({ status, code, reason, retryAfterMs }: QqAnswer): Verdict {
  const known = OUTCOMES.find(([, codes]) => codes.includes(code ?? 0))?.[0];
  if (known === "sent" || (status < 300 && !code)) return { outcome: "sent" };
  if (known === "deferred" || status === 429 || status === 401) {
    return { outcome: "deferred", reason, retryAfterMs };
  }
  return { outcome: known ?? (status >= 500 ? "unclear" : "refused"), reason };
}

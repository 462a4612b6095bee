import { describeError } from "@homeward/base";
import type { ChannelContext } from "../../channels/channel.ts";
import { oneLine } from "../../channels/untrusted-text.ts";
import type { Daemons, SessionAddress } from "../../delivery/daemons.ts";
import {
  type Attachment,
  MAX_FILE_BYTES,
  MAX_FILES_PER_MESSAGE,
  type Media,
  TOO_LARGE,
} from "../outbox/media.ts";
import type { Outbox } from "../outbox/outbox.ts";
import { createAttachmentStore, type Fetched } from "./attachment-store.ts";
import type { ConversationSettings, Message } from "./message.ts";
import type { StoredMessage } from "./message-store.ts";

const MAX_REASON_LENGTH = 200;
const MAX_NAME_LENGTH = 200;
const SIGNATURES = { "\x89PNG": "png", "\xff\xd8\xff": "jpg", GIF8: "gif", RIFF: "webp" };

/** A platform's link to a file may last only minutes, and the turn may begin hours later. */
export interface Attachments {
  /** Gets the message's files from the platform, and keeps them. */
  fetch(message: Message): Promise<void>;
  /** Puts them where the agent can read them. The message that it returns names them instead. */
  handOver(stored: StoredMessage, session: SessionAddress): Promise<StoredMessage>;
  /** Those of messages that have ended, or that have handed theirs over. */
  forgetUsed(): void;
}

export function createAttachments(
  { database }: ChannelContext,
  { channel, isPublic }: Pick<ConversationSettings, "channel" | "isPublic">,
  { media, daemons, outbox }: { media: Media | undefined; daemons: Daemons; outbox: Outbox },
): Attachments {
  const store = createAttachmentStore(database, channel);

  async function fetchOne(attachment: Attachment): Promise<Fetched> {
    if (media?.fetch === undefined) return { fault: "This channel takes no files." };
    try {
      const bytes = await media.fetch(attachment);
      return bytes.length > MAX_FILE_BYTES ? { fault: TOO_LARGE } : { bytes };
    } catch (error) {
      return { fault: describeError(error) };
    }
  }

  async function place(
    session: SessionAddress,
    attachment: Attachment,
    fetched: Fetched = { fault: `A message may have ${MAX_FILES_PER_MESSAGE} files.` },
  ): Promise<{ path: string } | { fault: string }> {
    if ("fault" in fetched) return fetched;
    const name = nameOf(attachment, fetched.bytes);
    const written = await daemons.writeAttachment(session, { name, bytes: fetched.bytes });
    if (written.outcome === "ok") return written.value;
    // The daemon's words can name paths.
    return { fault: isPublic ? "It could not be saved." : written.message };
  }

  async function fetchAll({ id, attachments = [] }: Message): Promise<void> {
    for (const [position, attachment] of attachments.slice(0, MAX_FILES_PER_MESSAGE).entries()) {
      if (!store.get(id, position)) store.add(id, position, await fetchOne(attachment));
    }
  }

  return {
    fetch: fetchAll,

    async handOver(stored: StoredMessage, session: SessionAddress): Promise<StoredMessage> {
      // A chat without commands reads no message before its turn.
      await fetchAll(stored.message);
      const { attachments = [], ...message } = stored.message;
      const { id, address } = message;
      const notes = new Set<string>();
      for (const [position, attachment] of attachments.entries()) {
        const placed = await place(session, attachment, store.get(id, position));
        if ("path" in placed) {
          notes.add(`(The user attached this ${attachment.kind}: ${placed.path})`);
          continue;
        }
        notes.add("(This came with an attachment, which cannot be passed on to you.)");
        const text = `An attachment was not passed on. ${oneLine(placed.fault, MAX_REASON_LENGTH)}`;
        outbox.queue({
          key: `attachment:${id}`,
          address,
          text,
          kind: "notice",
          label: stored.label,
        });
      }
      const prompt = [message.prompt, ...notes].filter(Boolean).join("\n\n");
      return { ...stored, message: { ...message, prompt } };
    },
    forgetUsed: store.forgetUsed,
  };
}

/** Agents know an image by its extension, and most platforms give a photo no name. */
function nameOf({ name, kind }: Attachment, bytes: Uint8Array): string {
  if (name && (kind === "file" || name.includes("."))) return name.slice(-MAX_NAME_LENGTH);
  const start = Buffer.from(bytes.subarray(0, 4)).toString("latin1");
  const [, extension] = Object.entries(SIGNATURES).find(([mark]) => start.startsWith(mark)) ?? [];
  return kind === "image" && extension ? `image.${extension}` : kind;
}

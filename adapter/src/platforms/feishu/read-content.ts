import { parseJson } from "@homeward/base";
import { z } from "zod";
import type { Attachment } from "../../chat/outbox/media.ts";

/** A message, as both an event and a look-up give it. */
interface RawContent {
  messageId: string;
  type: string;
  /** JSON, whose shape depends on `type`. */
  content: string;
  /** What to show for each key, such as `@_user_1`, that stands for a mention. */
  mentions: ReadonlyMap<string, string>;
}

export interface Content {
  words: string;
  attachments: Attachment[];
}

const MENTION_KEY = /@_user_\d+/g;

const text = z.string().optional().catch(undefined);
const pieceSchema = z.object({
  tag: text,
  text,
  href: text,
  user_id: text,
  image_key: text,
  file_key: text,
  file_name: text,
});
const postSchema = z.object({ title: text, content: z.array(z.array(pieceSchema)) });

type Piece = z.output<typeof pieceSchema>;

export function readContent({ messageId, type, content, mentions }: RawContent): Content {
  const lines = linesOf(type, parseJson(content));
  const words = lines.map((pieces) => pieces.map(wordsOf).join("")).join("\n");
  return {
    words: words.replace(MENTION_KEY, (key) => mentions.get(key) ?? key).trim(),
    attachments: lines.flat().flatMap((piece) => attachmentsOf(messageId, piece)),
  };
}

/** Every type is read as a post is written: lines of pieces. */
function linesOf(type: string, json: unknown): Piece[][] {
  if (type === "interactive") return textsIn(json).map((text) => [{ text }]);
  if (type === "post") {
    const { title, content = [] } = postSchema.safeParse(json).data ?? {};
    return [[{ text: title }], ...content];
  }
  // A sticker has a key too, and cannot be downloaded.
  const isReadable = ["text", "image", "file", "audio", "media"].includes(type);
  return isReadable ? [[pieceSchema.safeParse(json).data ?? {}]] : [];
}

function wordsOf({ tag, text = "", href, user_id = "" }: Piece): string {
  if (tag === "at") return user_id;
  return href === undefined || href === text ? text : `${text} (${href})`;
}

/** A video has an `image_key` too, for its cover. */
function attachmentsOf(messageId: string, piece: Piece): Attachment[] {
  const kind = piece.file_key === undefined ? "image" : "file";
  const key = piece.file_key ?? piece.image_key;
  if (key === undefined) return [];
  const [message, resource] = [messageId, key].map(encodeURIComponent);
  const ref = `/im/v1/messages/${message}/resources/${resource}?type=${kind}`;
  return [{ kind, name: piece.file_name, ref }];
}

/** The words of a card, whose elements nest freely. */
function textsIn(json: unknown): string[] {
  if (typeof json !== "object" || json === null) return [];
  return Object.entries(json).flatMap(([key, value]) => {
    if (key === "config") return [];
    return typeof value === "string" && ["content", "text"].includes(key)
      ? [value]
      : textsIn(value);
  });
}

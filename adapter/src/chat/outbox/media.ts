import type { Destination, SendResult } from "./part.ts";

export const MAX_FILE_BYTES = 20 * 1024 * 1024;
export const TOO_LARGE = "It is over the limit of 20 MiB.";
export const MAX_FILES_PER_MESSAGE = 5;

export type MediaKind = "image" | "file";

/** A file that came with a message. It is fetched only after the message has been let in and stored. */
export interface Attachment {
  /** Sound and video are files. */
  kind: MediaKind;
  /** As its sender named it, if the platform says. Homeward makes it safe. */
  name?: string | undefined;
  /** Stored, and handed back to `fetch` unread. */
  ref: string;
}

/** A file that a reply's marker named, and that has passed the guards. Its label has gone ahead. */
export interface OutgoingFile extends Destination {
  kind: MediaKind;
  name: string;
  bytes: Uint8Array;
}

export interface Media {
  /** Gets an attachment's bytes, by `host.download`, and decrypts them. It throws if it cannot. */
  fetch?(attachment: Attachment): Promise<Uint8Array>;
  /** Uploads and sends one file. A failed upload showed nothing, and so is never `unclear`. */
  send?(file: OutgoingFile): Promise<SendResult>;
}

import type { Log } from "@homeward/base";
import type { Press, PressResult } from "./outbox/card.ts";
import type { Transport } from "./outbox/transport.ts";
import type { ChatMove } from "./state/move-store.ts";
import type { ChannelStorage } from "./state/storage.ts";
import type { Message, TurnSignal } from "./turns/message.ts";
import type { Preview } from "./watch/streaming.ts";
import type { DownloadOptions } from "./wire/download.ts";
import type { Link } from "./wire/link.ts";

/** What Homeward gives a channel. */
export interface ChannelHost {
  /**
   * Hands over a message. True once it is on disk, and false if the sender or group policy turns it
   * away. If it throws, nothing was stored: do not acknowledge the message.
   */
  receive(message: Message): boolean;
  /** Hands over the press of a card's button. It stores or throws as `receive` does. */
  press(press: Press): PressResult;
  /** A chat has a new id. Its tasks go with it, and what is unsent goes to its new address. */
  moveChat(move: ChatMove): void;
  storage: ChannelStorage;
  /** What the platform's `login` last returned. Ask each time: a new login needs no restart. */
  credentials(): Credentials | undefined;
  /** Fetches an attachment from the platform's own hosts, within the limits of size and time. */
  download(url: string, options: DownloadOptions): Promise<Uint8Array>;
  /** Milliseconds since the epoch. */
  now(): number;
  /** Calls `run` once, unless the function that it returns is called first. */
  after(delayMs: number, run: () => void): () => void;
  fetch: typeof fetch;
  log: Log;
}

export type Credentials = Record<string, string>;

/** The terminal of someone who runs `homeward login`. */
export interface LoginDialog {
  /** Draws `content` as a QR code. */
  showCode(content: string): void;
  say(text: string): void;
  /** Resolves to the line that they type, trimmed. */
  ask(question: string): Promise<string>;
  /** Aborted when the login has taken too long. */
  signal: AbortSignal;
}

/** All that is particular to one platform. Homeward does the rest. */
export interface Platform extends Transport {
  /** True where anyone may read the replies. A public channel cannot follow a bound session. */
  isPublic: boolean;
  /** Set where senders' ids are opaque, and two may differ only in the case of a letter. */
  hasCaseSensitiveIds?: boolean;
  /** For a platform that is asked for its messages, rather than pushing them. */
  polling?: {
    intervalMs: number;
    /** Passes new messages to `receive`. It may hold a long poll open only if `mayWait`. */
    collect(options: { mayWait: boolean; signal: AbortSignal }): Promise<void>;
  };
  /**
   * For a platform that pushes over a connection of ours. It makes one connection, resolves once
   * that is logged in, and throws if it cannot. Homeward dials again, backs off and shows the state.
   */
  connect?(link: Link): Promise<void>;
  /** For a platform that calls us: listen. With it, `connect` is not used. */
  start?(): Promise<void>;
  stop?(): Promise<void>;
  /** A stream beside the reply, which still comes whole by `send`. For one that becomes it: `cards`. */
  preview?(preview: Preview): void;
  /** For a reaction or a typing sign. Calls come in order, once each, and a crash can lose one. */
  onTurn?(signal: TurnSignal): Promise<void>;
  /** Where a message to one of `allowedUsers` alone goes, if it can go. `notify.channel` needs it. */
  addressOf?(userId: string): string | undefined;
  /** Whom the channel acts as, once that is known. */
  account?(): string | undefined;
  /** What a person must type before a command for the channel to hear it, once that is known. */
  commandPrefix?(): string | undefined;
  /**
   * For `homeward doctor`: tries the credentials, and resolves to what it saw, such as "Signed in as
   * @bot.". It throws with the cause and the remedy. The channel may be running in another process,
   * so it must not take messages or displace a connection.
   */
  check?(): Promise<string>;
  /** For `homeward login`. What it returns is kept in a private file, for `host.credentials`. */
  login?(dialog: LoginDialog): Promise<Credentials>;
}

/**
 * A channel module's default export. It throws if `options` are wrong, and says how. It starts
 * nothing, because `doctor` and `login` call it too.
 */
export type CreatePlatform = (options: Record<string, unknown>, host: ChannelHost) => Platform;

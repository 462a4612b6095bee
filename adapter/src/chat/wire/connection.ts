import { describeError, MINUTE_MS, SECOND_MS } from "@homeward/base";
import type { ChannelContext } from "../../channels/channel.ts";
import { MAX_PLATFORM_WAIT_MS } from "../../channels/waits.ts";
import { isDue, type Wait } from "../../delivery/retry.ts";
import type { DropOptions, Link } from "./link.ts";

const DIAL_LIMIT_MS = 30 * SECOND_MS;
const LONGEST_BACKOFF_MS = MINUTE_MS;
/** A connection that ends sooner counts as a failed dial, so that a flapping one backs off too. */
const STEADY_AFTER_MS = MINUTE_MS;

type ConnectionState =
  | { state: "connecting" | "connected"; sinceMs: number }
  /** It stays so through every further dial, until one succeeds. */
  | { state: "dropped"; sinceMs: number; reason: string };

/** Keeps one connection to a platform up. */
interface Connection {
  /** Dials, and from now on dials again by itself. It does not wait. */
  start(): void;
  /** Dials if there is no connection and the backoff is over, and waits for a dial in progress. */
  dialIfDue(): Promise<void>;
  stop(): void;
  state(): ConnectionState;
}

export function createConnection(
  { clock, log, name }: Pick<ChannelContext, "clock" | "log" | "name">,
  connect: (link: Link) => Promise<void>,
): Connection {
  let state: ConnectionState = { state: "connecting", sinceMs: clock.now() };
  let mode: "by hand" | "by itself" | "stopped" = "by hand";
  let current: { link: Link; dialled: Promise<void> } | undefined;
  let backoff: Wait | undefined;
  let failures = 0;
  let cancelRedial = (): void => {};

  function onDrop(reason: string, { retryAfterMs = 0 }: DropOptions = {}): void {
    const nowMs = clock.now();
    current = undefined;
    if (mode === "stopped") return;
    if (state.state === "connected" && nowMs - state.sinceMs >= STEADY_AFTER_MS) failures = 0;
    if (state.state !== "dropped" || state.reason !== reason) {
      log.warn({ channel: name, reason }, "A channel has no connection, and dials again");
    }
    const sinceMs = state.state === "dropped" ? state.sinceMs : nowMs;
    state = { state: "dropped", sinceMs, reason };
    const waitMs = Math.max(
      Math.min(SECOND_MS * 2 ** failures++, LONGEST_BACKOFF_MS),
      Math.min(retryAfterMs, MAX_PLATFORM_WAIT_MS),
    );
    backoff = { triedAtMs: nowMs, notBeforeMs: nowMs + waitMs };
    if (mode === "by itself") cancelRedial = clock.after(waitMs, dial);
  }

  function dial(): void {
    if (current !== undefined) return;
    cancelRedial();
    const link = createLink(clock, onDrop);
    const { promise: dialled, resolve } = Promise.withResolvers<void>();
    const cancelLimit = clock.after(DIAL_LIMIT_MS, () => link.drop("Connecting took too long."));
    current = { link, dialled };
    link.signal.addEventListener("abort", () => resolve());
    dialled.then(cancelLimit);
    Promise.try(connect, link).then(
      () => {
        if (!link.signal.aborted) state = { state: "connected", sinceMs: clock.now() };
        resolve();
      },
      (error) => link.drop(describeError(error)),
    );
  }

  return {
    start(): void {
      mode = "by itself";
      dial();
    },
    async dialIfDue(): Promise<void> {
      if (mode !== "stopped" && isDue(backoff, clock.now())) dial();
      await current?.dialled;
    },
    stop(): void {
      mode = "stopped";
      cancelRedial();
      current?.link.drop("Homeward is stopping.");
    },
    state: () => state,
  };
}

function createLink(clock: ChannelContext["clock"], onDrop: Link["drop"]): Link {
  const ending = new AbortController();
  const { signal } = ending;

  function drop(reason: string, options?: DropOptions): void {
    if (signal.aborted) return;
    ending.abort(new Error(reason));
    onDrop(reason, options);
  }

  function every(intervalMs: number, run: () => void): void {
    if (signal.aborted) return;
    let cancel = clock.after(intervalMs, function beat(): void {
      cancel = clock.after(intervalMs, beat);
      try {
        run();
      } catch (error) {
        drop(describeError(error));
      }
    });
    signal.addEventListener("abort", () => cancel());
  }

  return {
    ...{ signal, drop, every },
    openSocket: async (url, handlers) =>
      (await import("./web-socket.ts")).openWebSocket({ signal, drop, every }, url, handlers),
  };
}

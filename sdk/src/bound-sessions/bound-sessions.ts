import { type ClientOptions, createClient, type Schemas } from "../client.ts";
import { createCatalog } from "./catalog.ts";
import { type DeliveryResult, deliverPrompt } from "./deliver-prompt.ts";

export interface BoundSessionsOptions extends ClientOptions {
  /** Without it the daemon takes each prompt as one that the user typed. */
  relayCredential?: string | undefined;
}

/** All that a channel needs for private delivery, from any daemon with the `core` profile. */
export interface BoundSessions {
  /**
   * Every session's pull requests. While nothing changes it returns the very same object, so do not
   * alter it. Throws a `DaemonError` rather than pass a broken answer off as an empty one.
   */
  listPrBindings(): Promise<Schemas["PrBindings"]>;
  /**
   * Queues the text as a turn, waking the session if it is dormant. It does not wait for the agent,
   * and it never throws. `cwd` saves looking the session's workspace up in the bindings.
   * `coveredKeys` name what the text tells of, for a daemon with the `covered_keys` feature.
   */
  deliverPrompt(
    sessionId: string,
    text: string,
    idempotencyKey?: string,
    options?: { cwd?: string | undefined; coveredKeys?: string[] | undefined },
  ): Promise<DeliveryResult>;
}

export function createBoundSessions(options: BoundSessionsOptions): BoundSessions {
  const client = createClient(options);
  const catalog = createCatalog(client);
  const { relayCredential } = options;
  const relayKeys = {
    "qwen.channel.prompt": true,
    "qwen.daemon.channelBoundRelay": true,
    ...(relayCredential && { "qwen.daemon.channelPromptAuthorization": relayCredential }),
  };

  return {
    listPrBindings: catalog.list,
    deliverPrompt: (sessionId, text, idempotencyKey, { cwd, coveredKeys } = {}) =>
      deliverPrompt(client, catalog, {
        sessionId,
        cwd,
        body: {
          prompt: [{ type: "text", text }],
          ...(idempotencyKey !== undefined && { idempotencyKey }),
          _meta: { ...relayKeys, ...(coveredKeys && { "homeward.coveredKeys": coveredKeys }) },
        },
      }),
  };
}

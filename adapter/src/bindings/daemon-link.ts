import { MINUTE_MS } from "@homeward/base";
import {
  type BoundSessions,
  createBoundSessions,
  createClient,
  type Schemas,
  unwrap,
} from "@homeward/sdk";
import type { ChannelContext, DaemonAddress } from "../channel-context.ts";
import { type Answer, ask, readTurn, settleKey } from "../core/daemon-requests.ts";

/** Another daemon may come up at the same address. */
const FEATURES_LIFE_MS = 10 * MINUTE_MS;
const NO_SUCH_ROUTE = [404, 405, 501];

type Feature = "durable" | "session_turn_status" | "comment_attribution";

/** One daemon, as private delivery uses it. Only `listPrBindings` throws. */
export interface DaemonLink extends BoundSessions {
  baseUrl: string;
  /** Undefined while the daemon has not said. */
  has(feature: Feature): Promise<boolean | undefined>;
  settle(sessionId: string, idempotencyKey: string): Promise<Answer<Schemas["Settlement"]>>;
  turn(sessionId: string, promptId: string): Promise<Answer<Schemas["Turn"]>>;
  attribute(comment: Schemas["AttributionRequest"]): Promise<Answer<Schemas["Attribution"]>>;
}

export function linkDaemon(address: DaemonAddress, context: ChannelContext): DaemonLink {
  const { clock } = context;
  const options = { ...address, fetch: context.fetch };
  const client = createClient(options);
  let known: { features: string[]; atMs: number } | undefined;

  async function has(feature: Feature): Promise<boolean | undefined> {
    if (known === undefined || Math.abs(clock.now() - known.atMs) > FEATURES_LIFE_MS) {
      const answer = await ask(() => unwrap(client.GET("/capabilities")));
      if (answer.outcome === "ok" && Array.isArray(answer.value.features)) {
        known = { features: answer.value.features, atMs: clock.now() };
      } else if (answer.outcome !== "ok" && NO_SUCH_ROUTE.includes(answer.status ?? 0)) {
        known = { features: [], atMs: clock.now() };
      }
    }
    return known?.features.includes(feature);
  }

  return {
    ...createBoundSessions(options),
    baseUrl: address.baseUrl,
    has,
    settle: (sessionId, key) => ask(() => settleKey(client, sessionId, key)),
    turn: (sessionId, promptId) => ask(() => readTurn(client, sessionId, promptId)),
    attribute: (body) => ask(() => unwrap(client.POST("/sessions/attribute-comment", { body }))),
  };
}

/** Finds a daemon again after a restart. A lone one is the same whatever port it has now. */
export function findDaemon(daemons: readonly DaemonLink[], url: string): DaemonLink | undefined {
  return daemons.length === 1 ? daemons[0] : daemons.find(({ baseUrl }) => baseUrl === url);
}

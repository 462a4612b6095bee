import type { Clock, Log } from "@homeward/base";
import { OpenAPIHono, z } from "@hono/zod-openapi";
import type { AgentRoster } from "../agents/roster.ts";
import type { Backfill } from "../bindings/backfill.ts";
import type { Workspaces } from "../checkout/workspaces.ts";
import type { Machine } from "../machine/machine.ts";
import { Refusal, type RefusalCode, shuttingDown } from "../refusal.ts";
import type { Adoption } from "../sessions/adopt.ts";
import type { SessionCloser } from "../sessions/close.ts";
import type { SessionList } from "../sessions/list.ts";
import type { Need } from "../sessions/needs.ts";
import type { SessionOpener } from "../sessions/open.ts";
import type { Snapshots } from "../sessions/snapshot.ts";
import type { Store } from "../store/store.ts";
import type { Terminals } from "../terminals/terminals.ts";
import type { Admissions } from "../turns/admission.ts";
import type { Clients } from "../turns/clients.ts";
import type { LiveSessions } from "../turns/live-sessions.ts";
import type { Permissions } from "../turns/permissions.ts";
import type { Withdrawals } from "../turns/withdraw.ts";
import { answerError, answerNotFound } from "./answer-error.ts";

/** What the handlers call. Nothing outside this folder takes it. */
export interface Services {
  store: Store;
  workspaces: Workspaces;
  roster: AgentRoster;
  opener: SessionOpener;
  closer: SessionCloser;
  adoption: Adoption;
  beginAfresh(sessionId: string): Promise<void>;
  list: SessionList;
  snapshots: Snapshots;
  admissions: Admissions;
  withdrawals: Withdrawals;
  lives: LiveSessions;
  clients: Clients;
  permissions: Permissions;
  backfill: Backfill;
  needs(): Need[];
  terminals: Terminals;
  machine: Machine;
  /** Names for `GET /capabilities`, besides the daemon's own. */
  features: readonly string[];
  relayCredential: string;
  clock: Clock;
  log: Log;
  stopping: AbortSignal;
}

/** The routes are built once for all daemons, and a handler finds this one's services in `c.env`. */
export type Api = OpenAPIHono<{ Bindings: Services }>;

export const CLIENT_ID_HEADER = "X-Qwen-Client-Id";

export function createApi(): Api {
  const api: Api = new OpenAPIHono({
    defaultHook(result) {
      if (!result.success) throw invalidInput("invalid_request", result.error);
    },
  });
  api.use((c, next) => {
    if (c.env.stopping.aborted) throw shuttingDown();
    return next();
  });
  api.notFound((c) => answerNotFound(c.env, c));
  api.onError((error, c) => answerError(c.env, error, c));
  return api;
}

/** Names the first field that does not fit the contract. */
export function invalidInput(code: RefusalCode, error: z.ZodError): Refusal {
  const [issue] = error.issues;
  const field = z.core.toDotPath(issue?.path ?? []) || "The body";
  const fault =
    issue?.code === "invalid_format" && issue.path.at(-1) === "url"
      ? "it must start with http:// or https://, and hold no control characters"
      : issue?.message;
  return new Refusal(code, `${field} is not valid: ${fault}.`);
}

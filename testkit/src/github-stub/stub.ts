import { type Addresses, addressesOf } from "./addresses.ts";
import { createFaults, type Fault, type FaultPlan } from "./faults.ts";
import { fetchFrom } from "./fetch.ts";
import { createHandlers, type Service } from "./handlers.ts";
import type { Resource } from "./history.ts";
import { createLimits, type Limit } from "./limits.ts";
import { createState, type State, type TokenKind } from "./state.ts";
import { repositoryActions, type StubRepository } from "./story/repository.ts";

export interface StubOptions extends Partial<Omit<Addresses, "graphqlUrl">> {
  clock: State["clock"];
  /** The account that `token` belongs to: `maintainer` unless given. */
  login?: string;
  tokenKind?: TokenKind;
}

type History = "exchanges" | "happenings" | "notifications" | "reactions" | "webhooks";

export interface GitHubStub extends Addresses, Readonly<Pick<State, History | "login">> {
  token: string;
  fetch: typeof fetch;
  /** Makes the repository unless it exists. */
  repository(fullName?: string): StubRepository;
  issueToken(login: string, kind: TokenKind): string;
  revokeToken(token: string): void;
  /** Spoils the next request, or those that the plan picks. */
  fail(fault: Fault, plan?: FaultPlan): void;
  /** Forgets the planned faults and time-outs. A rate limit ends only with time. */
  heal(): void;
  limit(limit: Limit): void;
  /** Forgets the requests so far, as if an hour had passed. */
  renewLimits(): void;
  /** Uses quota up, as the agent's own `gh` does. */
  spend(resource: Resource, points: number): void;
  /** Queries about more pull requests than this get a 502. */
  timeOutAbove(pulls: number): void;
  setNotificationInterval(seconds: number): void;
}

const TOKEN_PREFIX: Record<TokenKind, string> = {
  classic: "ghp",
  oauth: "gho",
  "fine-grained": "github_pat",
  app: "ghs",
};

export function createGitHubStub(options: StubOptions): GitHubStub {
  const { clock, baseUrl = "https://api.github.com", login = "maintainer" } = options;
  const usual = addressesOf(baseUrl);
  const { webUrl = usual.webUrl, logsUrl = usual.logsUrl } = options;
  const state = createState(clock, { ...usual, webUrl, logsUrl }, login);
  const limits = createLimits(state);
  const faults = createFaults();
  const service: Service = { state, limits, faults, maxPullsPerQuery: Infinity, inFlight: 0 };

  function issueToken(owner: string, kind: TokenKind): string {
    const token = `${TOKEN_PREFIX[kind]}_stub_${owner}`;
    state.tokens.set(token, { login: owner, kind });
    return token;
  }

  const { exchanges, happenings, notifications, reactions, webhooks } = state;
  return {
    ...state.addresses,
    ...{ exchanges, happenings, notifications, reactions, webhooks },
    login,
    token: issueToken(login, options.tokenKind ?? "classic"),
    fetch: fetchFrom(createHandlers(service)),
    repository: (fullName = "acme/widgets") => repositoryActions(state, fullName),
    issueToken,
    revokeToken: (token) => void state.tokens.delete(token),
    fail: faults.add,
    heal(): void {
      faults.clear();
      service.maxPullsPerQuery = Infinity;
    },
    limit: limits.impose,
    renewLimits: limits.renew,
    spend(resource: Resource, points: number): void {
      limits.quota(resource).used += points;
    },
    timeOutAbove(pulls: number): void {
      service.maxPullsPerQuery = pulls;
    },
    setNotificationInterval(seconds: number): void {
      state.notificationIntervalSeconds = seconds;
    },
  };
}

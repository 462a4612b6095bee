import type { Clock } from "@homeward/base";
import type { Addresses } from "./addresses.ts";
import type { Exchange, Happening } from "./history.ts";
import type { Identified, Node, Notification, Reaction, Repository } from "./model.ts";

export type TokenKind = "classic" | "oauth" | "fine-grained" | "app";

export interface Caller {
  login: string;
  kind: TokenKind;
}

export interface Webhook {
  /** A redelivery reuses it. */
  id: string;
  event: string;
  payload: object;
}

export interface State {
  clock: Pick<Clock, "now">;
  addresses: Addresses;
  /** The account whose notifications are kept. */
  login: string;
  tokens: Map<string, Caller>;
  /** By name in lower case, former names included. */
  repositories: Map<string, Repository>;
  nodes: Map<string, Node>;
  notifications: Notification[];
  notificationIntervalSeconds: number;
  reactions: Reaction[];
  webhooks: Webhook[];
  happenings: Happening[];
  exchanges: Exchange[];
  lastId: number;
}

export function createState(clock: State["clock"], addresses: Addresses, login: string): State {
  return {
    clock,
    addresses,
    login,
    tokens: new Map(),
    repositories: new Map(),
    nodes: new Map(),
    notifications: [],
    notificationIntervalSeconds: 60,
    reactions: [],
    webhooks: [],
    happenings: [],
    exchanges: [],
    lastId: 1000,
  };
}

/** GitHub's ids for comments and reviews have outgrown GraphQL's 32-bit `databaseId`. */
export const BEYOND_32_BITS = 2 ** 32;

export function identify(state: State, prefix: string, offset: number = 0): Identified {
  state.lastId += 1;
  return { id: offset + state.lastId, nodeId: `${prefix}_kw${state.lastId}` };
}

export function register<Added extends Node>(state: State, node: Added): Added {
  state.nodes.set(node.nodeId, node);
  return node;
}

export function findById<Type extends Node["type"]>(
  state: State,
  type: Type,
  id: number,
): Extract<Node, { type: Type }> | undefined {
  const found = state.nodes.values().find((node) => node.type === type && node.id === id);
  return found as Extract<Node, { type: Type }> | undefined;
}

export function repositoryOf(node: Node): Repository | undefined {
  if (node.type === "Repository") return node;
  if (node.type === "Commit") return undefined;
  if (node.type === "CheckRun") return node.suite.repository;
  if (node.type === "PullRequestReviewComment") return node.review.subject.repository;
  return "subject" in node ? node.subject.repository : node.repository;
}

import { hash } from "node:crypto";
import type { Commit } from "../model.ts";
import { identify, register, type State } from "../state.ts";

export function createCommit(state: State, oid?: string): Commit {
  const identity = identify(state, "C");
  return register(state, {
    type: "Commit",
    ...identity,
    oid: oid ?? hash("sha1", identity.nodeId),
    committedAtMs: state.clock.now(),
    suites: [],
    statuses: new Map(),
  });
}

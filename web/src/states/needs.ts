import type { Schemas } from "@homeward/sdk";

export type WatchedByUrl = ReadonlyMap<string, Schemas["WatchedPr"]>;

/** Why a session needs a person. */
export type Need = { kind: "permission" } | { kind: "dead" | "paused"; pr: Schemas["WatchedPr"] };

export function needsOf(session: Schemas["Session"], watched: WatchedByUrl): Need[] {
  if (session.state === "archived") return [];
  const prs = session.prs.flatMap(({ url }) => watched.get(url) ?? []);
  return [
    ...session.permissions.slice(0, 1).map((): Need => ({ kind: "permission" })),
    ...prs.filter((pr) => pr.deadEvents > 0).map((pr): Need => ({ kind: "dead", pr })),
    ...prs.filter(isHeldUp).map((pr): Need => ({ kind: "paused", pr })),
  ];
}

export function prNeedsPerson(pr: Schemas["WatchedPr"]): boolean {
  return pr.deadEvents > 0 || isHeldUp(pr);
}

/** A pause on a pull request that has ended holds nothing up. */
function isHeldUp({ paused, state = "open" }: Schemas["WatchedPr"]): boolean {
  return paused !== undefined && state === "open";
}

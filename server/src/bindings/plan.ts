import { keyOfAddress, parsePrUrl } from "@homeward/base";
import { MAX_BINDINGS_PER_SESSION } from "../limits.ts";
import { isSameRepository, type Repository } from "../machine/remote.ts";
import {
  type NumberedPr,
  numberedPr,
  type WorkspaceRepositories,
} from "../machine/repositories.ts";
import { type Binding, keyOf, type PrOffer } from "../store/binding.ts";
import type { Mention } from "./mentions.ts";

export interface PlannedPr extends NumberedPr {
  source: Mention["source"];
}

interface Plan {
  /** Each PR once, the strongest source last, so that a full list keeps it. */
  prs: PlannedPr[];
  /** Numbers for which there is no repository. */
  unresolved: number;
}

/** Turns one session's mentions into PRs. A link into any other repository is dropped. */
export function planBindings(
  mentions: readonly Mention[],
  repositories: WorkspaceRepositories,
): Plan {
  const planned = new Map<string, PlannedPr>();
  const unresolved = new Set<number>();
  const weakestFirst = mentions.toSorted(
    (one, other) => Number(one.source === "worktree") - Number(other.source === "worktree"),
  );
  for (const { number, url, source } of weakestFirst) {
    const place = url === undefined ? repositories.home : allowedRepository(url, repositories);
    if (place === undefined) {
      if (url === undefined) unresolved.add(number);
      continue;
    }
    const pr = { ...numberedPr(repositories.forge, place, number), source };
    planned.delete(keyOfAddress(pr.address));
    planned.set(keyOfAddress(pr.address), pr);
  }
  return { prs: [...planned.values()], unresolved: unresolved.size };
}

/**
 * Old reviews take only the room that is free, the latest first. If they could push one another
 * out, each run would undo the one before it.
 */
export function fitIntoList(prs: readonly PrOffer[], list: readonly Binding[]): PrOffer[] {
  const bound = new Set(list.map(({ key }) => key));
  const fresh = prs.filter(({ url }) => !bound.has(keyOf(url)));
  const excess = Math.max(0, list.length + fresh.length - MAX_BINDINGS_PER_SESSION);
  const dropped = fresh.filter(({ source }) => source === "review").slice(0, excess);
  return prs.filter((pr) => !dropped.includes(pr));
}

function allowedRepository(
  url: string,
  { forge, own, stranger }: WorkspaceRepositories,
): Repository | undefined {
  const address = parsePrUrl(url);
  // Qwen Code writes its review commands with such links, and no other kind counts there.
  if (forge.isInvented?.(url) === false) return undefined;
  return [...own, stranger].find((one) => one !== undefined && isSameRepository(one, address));
}

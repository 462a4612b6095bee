import { type PrAddress, parsePrUrl } from "@homeward/base";
import { isSameRepository, type Repository } from "../git/remote.ts";
import type { Mention } from "./mentions.ts";
import type { WorkspaceRepositories } from "./repositories.ts";

export interface PlannedPr {
  address: PrAddress;
  url: string;
  source: Mention["source"];
}

export interface Plan {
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
    const address = { host: place.host, repository: place.repository, number };
    const pr = { address, url: `${place.url}/pull/${number}`, source };
    planned.delete(pr.url.toLowerCase());
    planned.set(pr.url.toLowerCase(), pr);
  }
  return { prs: [...planned.values()], unresolved: unresolved.size };
}

function allowedRepository(
  url: string,
  { own, stranger }: WorkspaceRepositories,
): Repository | undefined {
  const address = parsePrUrl(url);
  return [...own, stranger].find((one) => one !== undefined && isSameRepository(one, address));
}

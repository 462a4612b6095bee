import { describeError, type PrAddress } from "@homeward/base";
import type { Gh, PrStatus } from "./gh.ts";

export interface StatusLookup {
  /** `not-found` is the host's own answer. `unknown` means that it gave none. */
  statusOf(address: PrAddress): PrStatus | "not-found" | "unknown";
  /** Why gh could not be asked, for each host where it could not. */
  problems: string[];
}

/** Asks each host once for all of its PRs, and no host when there are none. */
export async function lookUpStatuses(
  gh: Gh,
  addresses: readonly PrAddress[],
): Promise<StatusLookup> {
  const distinct = new Map(addresses.map((address) => [addressKey(address), address]));
  const answers = new Map<string, PrStatus | "not-found">();
  const problems: string[] = [];
  for (const [host, prs] of Map.groupBy(distinct.values(), (address) => address.host)) {
    try {
      const statuses = await gh.statuses(host, prs);
      for (const [index, pr] of prs.entries()) {
        answers.set(addressKey(pr), statuses[index] ?? "not-found");
      }
    } catch (error) {
      problems.push(describeError(error));
    }
  }
  return { statusOf: (address) => answers.get(addressKey(address)) ?? "unknown", problems };
}

function addressKey({ host, repository, number }: PrAddress): string {
  return `${host}/${repository}#${number}`;
}

import { describeError, type PrAddress } from "@homeward/base";
import type { GhPlace, PrStatus } from "./gh.ts";
import type { Machine } from "./machine.ts";

export interface StatusLookup {
  statusOf(address: PrAddress): PrStatus | undefined;
  /** The host was asked, and has no such PR that gh's account can see. */
  isMissing(address: PrAddress): boolean;
  /** Why gh gave no answer, if it gave none for some host. */
  problem: string | undefined;
}

/** Asks each host once for all of its PRs, and no host when there are none. */
export async function lookUpStatuses(
  machine: Machine,
  place: GhPlace,
  addresses: readonly PrAddress[],
): Promise<StatusLookup> {
  const distinct = new Map(addresses.map((address) => [addressKey(address), address]));
  const answers = new Map<string, PrStatus | undefined>();
  let problem: string | undefined;
  for (const [host, prs] of Map.groupBy(distinct.values(), (address) => address.host)) {
    if (!(await isOwnHost(machine, place, host))) continue;
    try {
      const statuses = await machine.gh.statuses(place, host, prs);
      for (const [index, pr] of prs.entries()) answers.set(addressKey(pr), statuses[index]);
    } catch (error) {
      problem ??= describeError(error);
    }
  }
  return {
    statusOf: (address) => answers.get(addressKey(address)),
    isMissing: (address) => answers.has(addressKey(address)) && !answers.get(addressKey(address)),
    problem,
  };
}

/** Any URL can be bound, and gh sends `GH_ENTERPRISE_TOKEN` to whichever host it is told to ask. */
async function isOwnHost({ git, env }: Machine, place: GhPlace, host: string): Promise<boolean> {
  if (host === "github.com" || host === (place.env ?? env).GH_HOST?.toLowerCase()) return true;
  return (await git.remotes(place.cwd)).some(({ hosted }) => hosted?.host === host);
}

function addressKey({ host, repository, number }: PrAddress): string {
  return `${host}/${repository}#${number}`;
}

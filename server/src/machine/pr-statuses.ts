import {
  describeError,
  keyOfAddress,
  type PrAddress,
  type PrLink,
  parsePrLink,
} from "@homeward/base";
import { type Forge, ForgeError, type Place, type PrStatus, type Quota } from "./forges/forge.ts";
import { forgeOf } from "./forges/forges.ts";
import type { Machine } from "./machine.ts";

type Address = Pick<PrLink, "forge" | "address">;
/** A pull request's link, or what a link would say. */
type Asked = string | Address;

export interface StatusLookup {
  statusOf(pr: Asked): PrStatus | undefined;
  /** The host was asked, and has no such PR that our account there can see. */
  isMissing(pr: Asked): boolean;
  /** Why some host gave no answer, if one gave none. */
  problem: string | undefined;
}

/** Asks each host once for all of its PRs, and no host when there are none. */
export async function lookUpStatuses(
  machine: Machine,
  place: Place,
  prs: readonly Asked[],
  noteQuota?: (quota: Quota) => void,
): Promise<StatusLookup> {
  const links = prs.flatMap((pr) => addressOf(pr) ?? []);
  const distinct = new Map(links.map((link) => [keyOf(link), link]));
  const answers = new Map<string, PrStatus | undefined>();
  let problem: string | undefined;
  for (const [, group] of Map.groupBy(distinct.values(), (one) => one.forge + one.address.host)) {
    const [first] = group;
    const forge = first && (await forgeToAsk(machine, place, first));
    if (first === undefined || forge === undefined) continue;
    try {
      const addresses = group.map(({ address }) => address);
      const statuses = await forge.statuses(place, first.address.host, addresses, noteQuota);
      for (const [index, link] of group.entries()) {
        const answer = statuses[index];
        if (answer instanceof ForgeError) problem ??= answer.message;
        else answers.set(keyOf(link), answer);
      }
    } catch (error) {
      problem ??= describeError(error);
    }
  }
  const statusOf: StatusLookup["statusOf"] = (pr) => answers.get(keyOf(pr));
  return {
    statusOf,
    isMissing: (pr) => answers.has(keyOf(pr)) && statusOf(pr) === undefined,
    problem,
  };
}

async function forgeToAsk(
  machine: Machine,
  place: Place,
  link: Address,
): Promise<Forge | undefined> {
  if (link.forge === "github") {
    return (await isOwnHost(machine, place, link.address)) ? machine.gh : undefined;
  }
  const forge = await forgeOf(machine, place, link.address);
  return forge === machine.gh ? undefined : forge;
}

/** Any URL can be bound, and gh sends `GH_ENTERPRISE_TOKEN` to whichever host it is told to ask. */
async function isOwnHost(
  { git, env }: Machine,
  place: Place,
  { host }: PrAddress,
): Promise<boolean> {
  if (host === "github.com" || host === (place.env ?? env).GH_HOST?.toLowerCase()) return true;
  return (await git.remotes(place.cwd)).some(({ hosted }) => hosted?.host === host);
}

function addressOf(pr: Asked): Address | undefined {
  return typeof pr === "string" ? parsePrLink(pr) : pr;
}

function keyOf(pr: Asked): string {
  const link = addressOf(pr);
  return link ? keyOfAddress(link.address) : "";
}

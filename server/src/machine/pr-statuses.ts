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
  /** The host has answered for this PR, and has no page under this link. */
  isInvented(url: string): boolean;
  /** Why some host gave no answer, if one gave none. */
  problem: string | undefined;
}

/** For a caller that keeps within a forge's limits. */
interface Limits {
  /** Asked before each request. */
  mayAsk?(): boolean;
  noteQuota?(quota: Quota): void;
}

/** Asks each host for its PRs in as few requests as it allows, until one fails. */
export async function lookUpStatuses(
  machine: Machine,
  place: Place,
  prs: readonly Asked[],
  { mayAsk = () => true, noteQuota }: Limits = {},
): Promise<StatusLookup> {
  const links = prs.flatMap((pr) => addressOf(pr) ?? []);
  const distinct = new Map(links.map((link) => [keyOf(link), link]));
  const answers = new Map<string, { forge: Forge; status: PrStatus | undefined }>();
  let problem: string | undefined;

  async function ask(forge: Forge, host: string, left: PrAddress[]): Promise<void> {
    while (left.length > 0 && mayAsk()) {
      const batch = left.splice(0, forge.statusesAtOnce);
      const statuses = await forge.statuses(place, host, batch, noteQuota);
      for (const [index, address] of batch.entries()) {
        const status = statuses[index];
        if (status instanceof ForgeError) problem ??= status.message;
        else answers.set(keyOfAddress(address), { forge, status });
      }
    }
  }

  for (const [, group] of Map.groupBy(distinct.values(), (one) => one.forge + one.address.host)) {
    const [first] = group;
    const forge = first && mayAsk() && (await forgeToAsk(machine, place, first));
    if (!first || !forge) continue;
    const addresses = group.map(({ address }) => address);
    await ask(forge, first.address.host, addresses).catch((error: unknown) => {
      problem ??= describeError(error);
    });
  }
  const statusOf: StatusLookup["statusOf"] = (pr) => answers.get(keyOf(pr))?.status;
  return {
    statusOf,
    isMissing: (pr) => answers.has(keyOf(pr)) && statusOf(pr) === undefined,
    isInvented: (url) => answers.get(keyOf(url))?.forge.isInvented?.(url) ?? false,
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

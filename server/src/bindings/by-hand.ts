import { describeError, type PrReference, parsePrLink, parsePrReference } from "@homeward/base";
import type { Place } from "../machine/forges/forge.ts";
import { forgeOfBranch } from "../machine/forges/forges.ts";
import type { Machine } from "../machine/machine.ts";
import { lookUpStatuses } from "../machine/pr-statuses.ts";
import { findRepositories } from "../machine/repositories.ts";
import { Refusal } from "../refusal.ts";
import { faultOf, type PrOffer } from "../store/binding.ts";
import type { Store } from "../store/store.ts";

export interface FoundPr extends PrOffer {
  /** Unknown unless the forge answered. */
  headBranch: string | undefined;
}

const NAME_IT = "Name the pull request by its number or its URL.";

/** The PR that a person names, or else the one of the directory's branch. */
export async function findPr(
  machine: Machine,
  place: Place,
  name: string | undefined,
): Promise<FoundPr> {
  if (name === undefined) return findBranchPr(machine, place);
  const reference = parsePrReference(name);
  if (reference === undefined)
    throw notFound(`${JSON.stringify(name)} names no pull request. ${NAME_IT}`);

  const { number } = reference;
  const url = parsePrLink(name)?.page ?? (await urlOf(machine, place, reference));
  const { statusOf, isMissing } = await lookUpStatuses(machine, place, [url]);
  // A URL is taken on trust, since the channel's token may see what gh's account cannot.
  if (reference.host === undefined && isMissing(url)) {
    throw notFound(`There is no pull request at ${url}. Check the number, or give the URL.`);
  }
  const status = statusOf(url);
  return { number, url: status?.url ?? url, state: status?.state, headBranch: status?.headBranch };
}

async function findBranchPr(machine: Machine, place: Place): Promise<FoundPr> {
  const branch = await machine.git.branch(place.cwd);
  if (branch === undefined) throw notFound(`${place.cwd} is on no branch. ${NAME_IT}`);
  const forge = await forgeOfBranch(machine, place);
  const pr = await forge.currentPr(place).catch((error: unknown) => {
    throw notFound(
      `${forge.name} could not find the pull request of ${branch}: ${describeError(error)}\n${NAME_IT}`,
    );
  });
  if (pr?.state === "open") return pr;
  throw notFound(`The branch ${branch} has no open pull request. ${NAME_IT}`);
}

async function urlOf(
  machine: Machine,
  place: Place,
  { repository, number }: PrReference,
): Promise<string> {
  const { home, prPath, problem } = await findRepositories(machine, place);
  if (home === undefined) {
    throw notFound(
      `#${number} has no address in ${place.cwd}. ${problem}\nGive the pull request's URL.`,
    );
  }
  const page = repository === undefined ? home.url : new URL(`../${repository}`, home.url).href;
  return `${page}/${prPath}/${number}`;
}

function notFound(message: string): Refusal {
  return new Refusal("pr_not_found", message);
}

/** A person's bind is activity, so the session that they chose is the one that gets the events. */
export function bindByHand(store: Store, sessionId: string, offer: PrOffer): void {
  const fault = faultOf(offer);
  if (fault !== undefined) throw new Refusal("invalid_metadata", fault);
  store.transaction(() => {
    if (store.bindings.bind(sessionId, [offer]).overLimit > 0) {
      const message =
        "This session's list is full of pull requests that it made. Unbind one first.";
      throw new Refusal("invalid_metadata", message);
    }
    store.sessions.touch(sessionId);
  });
}

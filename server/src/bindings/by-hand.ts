import { describeError, type PrReference, parsePrLink, parsePrReference } from "@homeward/base";
import type { Place } from "../machine/forges/forge.ts";
import { forgeOfBranch } from "../machine/forges/forges.ts";
import type { Machine } from "../machine/machine.ts";
import { lookUpStatuses } from "../machine/pr-statuses.ts";
import { findRepositories, type NumberedPr, numberedPr } from "../machine/repositories.ts";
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
  const link = parsePrLink(name);
  const pr = link ? { ...link, url: link.page } : await prOfNumber(machine, place, reference);
  const { statusOf, isMissing, problem } = await lookUpStatuses(machine, place, [pr]);
  // A URL is taken on trust, since the channel's token may see what gh's account cannot.
  if (link === undefined && isMissing(pr)) {
    const where = pr.url ?? `${pr.address.repository}#${number}`;
    throw notFound(`There is no pull request at ${where}. Check the number, or give the URL.`);
  }
  const { url = pr.url, state, headBranch } = statusOf(pr) ?? {};
  if (url === undefined) throw noAddress(place, number, problem);
  return { number, url, state, headBranch };
}

async function findBranchPr(machine: Machine, place: Place): Promise<FoundPr> {
  const branch = await machine.git.branch(place.cwd);
  if (branch === undefined) throw notFound(`${place.cwd} is on no branch. ${NAME_IT}`);
  const forge = await forgeOfBranch(machine, place);
  if (forge.currentPr === undefined)
    throw notFound(`${forge.name} is not asked by branch. ${NAME_IT}`);
  const pr = await forge.currentPr(place).catch((error: unknown) => {
    throw notFound(
      `${forge.name} could not find the pull request of ${branch}: ${describeError(error)}\n${NAME_IT}`,
    );
  });
  if (pr?.state === "open") return pr;
  throw notFound(`The branch ${branch} has no open pull request. ${NAME_IT}`);
}

async function prOfNumber(
  machine: Machine,
  place: Place,
  { repository, number }: PrReference,
): Promise<NumberedPr> {
  const { home, forge, problem } = await findRepositories(machine, place);
  if (home === undefined) throw noAddress(place, number, problem);
  if (repository === undefined) return numberedPr(forge, home, number);
  const url = home.url.slice(0, -home.repository.length) + repository;
  const pr = numberedPr(forge, { host: home.host, repository, url }, number);
  if (pr.url === undefined || parsePrLink(pr.url)?.address.repository === repository) return pr;
  throw noAddress(place, number, `${repository} is no name of a repository on ${home.host}.`);
}

function noAddress({ cwd }: Place, number: number, problem: string | undefined): Refusal {
  return notFound(`#${number} has no address in ${cwd}. ${problem}\nGive the pull request's URL.`);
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

import {
  AONE_HOST,
  isAoneHost,
  keyOfAddress,
  type PrAddress,
  parseJson,
  parsePrLink,
} from "@homeward/base";
import { z } from "zod";
import { A1_RUN_MS, A1_TIMEOUT_MS, MAX_A1_VIEWS_PER_RUN } from "../../limits.ts";
import type { Git } from "../git.ts";
import type { RunProgram, RunResult } from "../run-program.ts";
import { type FindForge, type Forge, ForgeError, type Place, type StatusAnswer } from "./forge.ts";

const OLDEST_VERSION = "0.1.90";
const NOT_FOUND = /not.?(?:found|exist)|不存在/i;
/** What is not found may be a1's own login, which says nothing of the review. */
const OF_LOGIN = /auth|log.?in|token|credential|config|登录/i;

const errorAnswer = z.object({
  schemaVersion: z.literal("a1.error/v1"),
  code: z.coerce.string().default(""),
  message: z.string().default(""),
  retryable: z.boolean().default(false),
});

const STATES = {
  opened: "open",
  reopened: "open",
  accepted: "open",
  merged: "merged",
  closed: "closed",
} as const;

const viewAnswer = z.object({
  mergeRequest: z.object({
    state: z.enum(Object.keys(STATES) as (keyof typeof STATES)[]),
    detailUrl: z.string(),
    sourceBranch: z.string().default(""),
  }),
});

/** Aone Code, through `a1`. It can only view a review by its id, and it alone knows the link. */
export function findAone(git: Git, a1: RunProgram, now: () => number): FindForge {
  /** In the order in which they were last viewed. */
  const viewed = new Set<string>();
  let isRecentEnough = false;

  async function checkVersion(place: Place): Promise<void> {
    if (isRecentEnough) return;
    const result = await a1(["--version"], { ...place, timeoutMs: A1_TIMEOUT_MS });
    if (result.outcome !== "succeeded") {
      const message = `${result.message} Install a1, and run: a1 auth login`;
      throw new ForgeError(message, result.outcome === "not-started");
    }
    const [version = OLDEST_VERSION] = /\d+\.\d+\.\d+/.exec(result.stdout) ?? [];
    isRecentEnough = version.localeCompare(OLDEST_VERSION, "en", { numeric: true }) >= 0;
    if (!isRecentEnough)
      throw new ForgeError(`a1 is ${version}. Upgrade to ${OLDEST_VERSION} or later.`);
  }

  /** Those that have waited longest go first, so that a long list is covered over several runs. */
  const statuses: Forge["statuses"] = async (place, _host, prs) => {
    await checkVersion(place);
    const endsAt = now() + A1_RUN_MS;
    const turnOf = new Map([...viewed].map((key, turn) => [key, turn]));
    const turn = (pr: PrAddress): number => turnOf.get(keyOfAddress(pr)) ?? -1;
    const line = prs.toSorted((one, other) => turn(one) - turn(other));
    const answers = new Map<PrAddress, StatusAnswer>();
    for (const pr of line.slice(0, MAX_A1_VIEWS_PER_RUN)) {
      if (now() >= endsAt) break;
      viewed.delete(keyOfAddress(pr));
      viewed.add(keyOfAddress(pr));
      const args = ["repo", "mr", "view", String(pr.number), "--repo", pr.repository];
      const result = await a1([...args, "--format", "json"], {
        ...place,
        timeoutMs: A1_TIMEOUT_MS,
      });
      answers.set(pr, readView(result, pr));
    }
    const later = new ForgeError(`${prs.length - answers.size} reviews are left for the next run.`);
    return prs.map((pr) => (answers.has(pr) ? answers.get(pr) : later));
  };

  const repository: Forge["repository"] = async ({ cwd }) => {
    const remotes = (await git.remotes(cwd)).filter(({ hosted }) => isAoneHost(hosted?.host));
    const origin = (remotes.find(({ name }) => name === "origin") ?? remotes[0])?.hosted;
    if (origin === undefined) throw new ForgeError(`${cwd} has no remote on Aone.`);
    return { ...origin, host: AONE_HOST, parent: undefined, defaultBranch: undefined };
  };

  const aone: Forge = {
    kind: "aone",
    name: "Aone",
    isInvented,
    openPrsFrom: async () => [],
    repository,
    // It chooses for itself which of them a run has time for.
    statusesAtOnce: Number.POSITIVE_INFINITY,
    statuses,
  };
  return async (_place, { host }) => (isAoneHost(host) ? aone : undefined);
}

/** An error is known by its shape, since `a1` may exit with 0 after printing one. */
function readView(result: RunResult, asked: PrAddress): StatusAnswer {
  const output = "stdout" in result ? parseJson(result.stdout) : undefined;
  const error = errorAnswer.safeParse(output).data;
  if (error !== undefined) {
    const said = `${error.code} ${error.message}`.trim();
    if (!error.retryable && NOT_FOUND.test(said) && !OF_LOGIN.test(said)) return undefined;
    return new ForgeError(`a1 could not view review ${asked.number}: ${said}`);
  }
  if (result.outcome !== "succeeded") return new ForgeError(result.message);
  const review = viewAnswer.safeParse(output).data?.mergeRequest;
  const link = parsePrLink(review?.detailUrl ?? "");
  if (review === undefined || link?.forge !== "aone" || isInvented(link.page)) {
    return new ForgeError("a1 answered in a form that Homeward cannot read.");
  }
  // Ids are global, so a number can be a review in some other repository.
  if (keyOfAddress(link.address) !== keyOfAddress(asked)) return undefined;
  return {
    url: link.page,
    state: STATES[review.state],
    headBranch: review.sourceBranch,
    issues: [],
  };
}

/** Release 0.1.0 and Qwen Code put `/pull/N` after an Aone remote. No such page exists. */
function isInvented(url: string): boolean {
  const link = parsePrLink(url);
  return link?.forge === "aone" && /\/pull\/\d+$/i.test(link.page);
}

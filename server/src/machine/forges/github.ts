import { type PrAddress, parseJson } from "@homeward/base";
import type { z } from "zod";
import { NO_FIXED_REPOSITORY } from "../git-program.ts";
import { type Environment, programRunner, type RunResult } from "../run-program.ts";
import {
  ForgeError,
  type ForgePr,
  type ForgeRepository,
  type Gh,
  type NewPr,
  type Place,
  type PrStatus,
  type Quota,
} from "./forge.ts";
import {
  PR_FIELDS,
  prAnswer,
  REPOSITORY_FIELDS,
  repositoryAnswer,
  STATUS_FRAGMENT,
  statusesAnswer,
} from "./github-answers.ts";

/** Plain output with no questions, and no request that we did not ask for. */
const UNATTENDED = {
  GH_PROMPT_DISABLED: "1",
  GH_NO_UPDATE_NOTIFIER: "1",
  GH_TELEMETRY: "false",
  GH_FORCE_TTY: undefined,
  GH_DEBUG: undefined,
  CLICOLOR_FORCE: undefined,
  NO_COLOR: "1",
};

export function createGh(env: Environment, signal?: AbortSignal): Gh {
  const run = programRunner("gh", env, { ...UNATTENDED, ...NO_FIXED_REPOSITORY }, signal);

  async function currentPr(place: Place): Promise<ForgePr | undefined> {
    const result = await run(["pr", "view", "--json", PR_FIELDS], place);
    if (result.outcome === "failed" && /no pull requests found/i.test(result.message)) return;
    return read(prAnswer, successful(result));
  }

  async function openPrsFrom(place: Place, branch: string): Promise<ForgePr[]> {
    const filter = [`--head=${branch}`, "--state", "open", "--limit", "100"];
    const result = await run(["pr", "list", ...filter, "--json", PR_FIELDS], place);
    return read(prAnswer.array(), successful(result));
  }

  async function repository(place: Place, url?: string): Promise<ForgeRepository> {
    const args = ["repo", "view", ...(url ? [url] : []), "--json", REPOSITORY_FIELDS];
    const found = read(repositoryAnswer, successful(await run(args, place)));
    if (found === undefined) throw new ForgeError("gh named a repository with no owner or name.");
    return found;
  }

  async function statuses(
    place: Place,
    host: string,
    prs: readonly PrAddress[],
    noteQuota?: (quota: Quota) => void,
  ): Promise<(PrStatus | undefined)[]> {
    const args = ["api", "graphql", `--hostname=${host}`, "-f", `query=${statusQuery(prs)}`];
    const { data } = read(statusesAnswer, withData(await run(args, place)));
    if (data.rateLimit) noteQuota?.(data.rateLimit);
    return prs.map((_, index) => data[`pr${index}`]?.pullRequest ?? undefined);
  }

  async function createPr(place: Place, pr: NewPr): Promise<string> {
    const args = ["pr", "create", `--head=${pr.head}`, `--title=${pr.title}`, "--body-file", "-"];
    const result = await run(pr.draft ? [...args, "--draft"] : args, { ...place, input: pr.body });
    return successful(result).trim().split("\n").at(-1) ?? "";
  }

  return {
    kind: "github",
    name: "gh",
    prPath: "pull",
    currentPr,
    openPrsFrom,
    repository,
    statusesAtOnce: 50,
    statuses,
    createPr,
  };
}

function statusQuery(prs: readonly PrAddress[]): string {
  const fields = prs.map(({ repository, number }, index) => {
    const [owner, name] = repository.split("/").map((part) => JSON.stringify(part));
    const pullRequest = `pullRequest(number: ${number}) { ...Status }`;
    return `pr${index}: repository(owner: ${owner}, name: ${name}) { ${pullRequest} }`;
  });
  return `query Statuses {\nrateLimit { limit remaining resetAt }\n${fields.join("\n")}\n}\n${STATUS_FRAGMENT}`;
}

function successful(result: RunResult): string {
  if (result.outcome === "succeeded") return result.stdout;
  throw new ForgeError(result.message, result.outcome === "not-started");
}

/** One PR that is not found makes gh exit with 1, though it prints the data of all the others. */
function withData(result: RunResult): string {
  const hasData = result.outcome === "failed" && /"data":\s*\{/.test(result.stdout);
  return hasData ? result.stdout : successful(result);
}

function read<Answer>(schema: z.ZodType<Answer>, output: string): Answer {
  const { success, data } = schema.safeParse(parseJson(output));
  if (success) return data;
  throw new ForgeError("gh answered in a form that Homeward cannot read. Upgrade gh.");
}

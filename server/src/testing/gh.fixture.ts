import {
  ForgeError,
  type ForgePr,
  type Gh,
  type LinkedIssue,
  type Quota,
} from "../machine/forges/forge.ts";
import type { Git } from "../machine/git.ts";
import { parseRemote } from "../machine/remote.ts";

type TestPr = ForgePr & { issues: LinkedIssue[] };

/** gh in memory. The real program, and what we pass it, are tested with the command line. */
export function createTestGh(git: Git, origin: string) {
  const github = {
    prs: [] as TestPr[],
    calls: [] as { name: string; args: unknown[] }[],
    isInstalled: true,
    isDown: false,
    quota: undefined as Quota | undefined,
    refusal: undefined as string | undefined,
    /** The repository that gh takes the directory's PRs to be in. */
    base: origin,
    parent: undefined as string | undefined,
    open(details: Partial<TestPr> = {}) {
      const number = details.number ?? github.prs.length + 1;
      const pr: TestPr = {
        number,
        url: `https://github.com/${github.base}/pull/${number}`,
        state: "open",
        headBranch: "other",
        headRepository: origin,
        createdAt: undefined,
        issues: [],
        ...details,
      };
      github.prs.push(pr);
      return pr;
    },
  };
  const named = (name?: string) => parseRemote(name ? `https://github.com/${name}` : "");

  const answers: Omit<Gh, "kind" | "name" | "prPath" | "statusesAtOnce"> = {
    async currentPr({ cwd }) {
      const branch = await git.branch(cwd);
      return github.prs.findLast((pr) => pr.headBranch === branch && pr.headRepository === origin);
    },
    openPrsFrom: async (_, branch) =>
      github.prs.filter((pr) => pr.headBranch === branch && pr.state === "open"),
    repository: async (_, url) => ({
      ...named(url ? origin : github.base),
      parent: url || github.base === origin ? named(github.parent) : undefined,
      defaultBranch: "main",
    }),
    async statuses(_, host, prs, noteQuota) {
      if (github.refusal) throw new ForgeError(github.refusal);
      if (github.quota) noteQuota?.(github.quota);
      return prs.map(({ repository, number }) =>
        github.prs.find(({ url }) => url === `https://${host}/${repository}/pull/${number}`),
      );
    },
    createPr: async (_, { head }) => github.open({ headBranch: head.split(":").at(-1) }).url,
  };

  const recorded = Object.entries(answers).map(([name, answer]) => [
    name,
    async (...args: unknown[]) => {
      github.calls.push({ name, args });
      if (!github.isInstalled) throw new ForgeError("gh could not be started (ENOENT).", true);
      if (github.isDown) throw new ForgeError("HTTP 502: Bad Gateway");
      return answer(...args);
    },
  ]);
  return Object.assign(github, {
    gh: {
      kind: "github",
      name: "gh",
      prPath: "pull",
      statusesAtOnce: 50,
      ...Object.fromEntries(recorded),
    } as Gh,
  });
}

import type { Clock } from "@homeward/base";
import type { Machine } from "@homeward/server";
import type { StubPull } from "@homeward/testkit/github-stub";

interface BranchSwitch {
  at: number;
  from: string;
}

/** The user's repository, in memory: as much of git and gh as the checkout rule and binding read. */
export interface MemoryClone {
  git: Pick<Machine["git"], "branch" | "switches">;
  gh: Pick<Machine["gh"], "currentPr">;
  /** What the user's checkout is on. It begins on `main`. */
  branch(): string;
  /** As by `git switch`. */
  switchTo(branch: string): void;
  /** As by `git worktree add`. Returns a directory that is on the pull request's branch. */
  addTree(pull: StubPull): string;
  isGhDown: boolean;
}

export function createMemoryClone(clock: Clock, machine: Machine): MemoryClone {
  let current = "main";
  const switches: BranchSwitch[] = [];
  const trees = new Map<string, StubPull>();
  const clone: MemoryClone = {
    git: {
      branch: async (cwd) => trees.get(cwd)?.model.branch ?? current,
      switches: async () => switches,
    },
    gh: {
      async currentPr(place): ReturnType<Machine["gh"]["currentPr"]> {
        const pull = trees.get(place.cwd);
        if (pull === undefined) return machine.gh.currentPr(place);
        if (clone.isGhDown) throw new Error("gh: HTTP 502");
        const {
          number,
          state,
          branch: headBranch,
          createdAtMs: createdAt,
          repository,
        } = pull.model;
        return {
          ...{ number, url: pull.url, headBranch, createdAt },
          state: state.toLowerCase() as Lowercase<typeof state>,
          headRepository: repository.fullName,
        };
      },
    },
    branch: () => current,
    switchTo(branch: string): void {
      switches.unshift({ at: clock.now(), from: current });
      current = branch;
    },
    addTree(pull: StubPull): string {
      const directory = `/srv/trees/${pull.number}`;
      trees.set(directory, pull);
      return directory;
    },
    isGhDown: false,
  };
  return clone;
}

import type { Clock } from "@homeward/base";

interface BranchSwitch {
  at: number;
  from: string;
}

/** The user's checkout, in memory: as much of git as the daemon's checkout rule reads. */
export interface MemoryClone {
  git: { branch(): Promise<string>; switches(): Promise<BranchSwitch[]> };
  /** As by `git switch`. It begins on `main`. */
  switchTo(branch: string): void;
}

export function createMemoryClone(clock: Clock): MemoryClone {
  let current = "main";
  const switches: BranchSwitch[] = [];
  return {
    git: { branch: async () => current, switches: async () => switches },
    switchTo(branch: string): void {
      switches.unshift({ at: clock.now(), from: current });
      current = branch;
    },
  };
}

import type { CommitFate, Disk } from "../../world/index.ts";
import type { FaultStep } from "../scenario/scenario.ts";
import { at, type Run } from "./run.ts";

type CommitTrap = Extract<FaultStep, { do: "trap-commit" }>;

function noteAdapterLapse({ journal, world }: Run, died: boolean): void {
  journal.lapses.push({ step: journal.step, atMs: world.clock.now(), died });
}

export function killAdapter(run: Run): void {
  if (!run.world.adapter.isUp()) return;
  noteAdapterLapse(run, true);
  run.world.adapter.kill();
}

export async function killDaemon({ journal, world }: Run, daemon: number): Promise<void> {
  const host = at(world.daemons, daemon);
  if (!host.isUp()) return;
  journal.daemonLapses.push({ daemon, atMs: world.clock.now(), died: true });
  await host.kill();
}

/** Starts whatever is down and may come back. A process can die again as it starts. */
export async function revive(run: Run): Promise<void> {
  const { world, journal, downForPolls } = run;
  const daemons = world.daemons.filter((_, daemon) => downForPolls[daemon] === 0);
  for (const process of [...daemons, world.adapter]) {
    if (process.isUp()) continue;
    const lapses = (): number => journal.lapses.length + journal.daemonLapses.length;
    const before = lapses();
    await process.start().catch((error) => {
      if (lapses() === before) throw error;
    });
    if (lapses() > before) journal.marks.add("rare: a fault during recovery");
  }
}

/** Sets a trap on the commits of the adapter, or of every daemon that runs in this process. */
export function trapCommits(run: Run, trap: CommitTrap): void {
  const { world, journal } = run;
  let skip = trap.skip;
  let springs = trap.again ? 2 : 1;

  function set(disk: Disk | undefined, name: string, lapse: () => void): void {
    if (disk === undefined) return;
    const earlier = disk.atCommit;
    disk.atCommit = (): CommitFate => {
      if (springs === 0 || skip-- > 0) return earlier();
      springs -= 1;
      lapse();
      journal.marks.add(`fault: ${trap.side} commit ${trap.fate}`);
      run.note(`  ${name} ${FATES[trap.fate]}`);
      return trap.fate;
    };
  }

  const died = trap.fate !== "fail";
  if (trap.side === "adapter") {
    set(world.adapter.disk, "the adapter", () => noteAdapterLapse(run, died));
    return;
  }
  world.daemons.forEach(({ disk }, daemon) => {
    set(disk, `daemon ${daemon}`, () =>
      journal.daemonLapses.push({ daemon, atMs: world.clock.now(), died }),
    );
  });
}

const FATES: Record<CommitTrap["fate"], string> = {
  fail: "cannot commit: the disk is full",
  "crash-before": "dies just before a commit",
  "crash-after": "dies just after a commit",
};

export function clearCommitTraps({ world }: Run): void {
  for (const { disk } of [world.adapter, ...world.daemons]) {
    if (disk !== undefined) disk.atCommit = () => "commit";
  }
}

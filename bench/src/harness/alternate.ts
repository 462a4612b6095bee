import { setTimeout as sleep } from "node:timers/promises";

interface Plan {
  rounds: number;
  /** Rounds that come first, and whose samples are dropped. */
  warmUp: number;
  /** Before each turn, so that what one contestant does after its answer is not charged to the next. */
  pauseMs: number;
}

/** Each contestant gives one sample a round. They take turns in going first. */
export async function alternate<Name extends string>(
  { rounds, warmUp, pauseMs }: Plan,
  contestants: Record<Name, () => Promise<number>>,
): Promise<Record<Name, number[]>> {
  const names = Object.keys(contestants) as Name[];
  const samples = Object.fromEntries(names.map((name) => [name, [] as number[]]));
  for (let round = 0; round < warmUp + rounds; round += 1) {
    for (const name of orderOf(names, round)) {
      await sleep(pauseMs);
      const sample = await contestants[name]();
      if (round >= warmUp) samples[name]?.push(sample);
    }
  }
  return samples as Record<Name, number[]>;
}

/** Every rotation, and then every rotation backwards, so that nobody always follows the same one. */
function orderOf<Name>(names: Name[], round: number): Name[] {
  const first = round % names.length;
  const rotated = [...names.slice(first), ...names.slice(0, first)];
  return Math.floor(round / names.length) % 2 === 0 ? rotated : rotated.toReversed();
}

export async function timeMs(work: () => Promise<unknown>): Promise<number> {
  const startMs = performance.now();
  await work();
  return performance.now() - startMs;
}

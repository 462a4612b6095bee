/** Runs work under a key, so that one key's work never overlaps and a slow key holds up no other. */
export interface Lanes {
  /** Starts `work`, or joins the work that is already running under `key`. */
  run(key: string, work: () => Promise<void>): Promise<void>;
  /** Runs `work` once nothing else is running under `key`. */
  runNext(key: string, work: () => Promise<void>): Promise<void>;
  isRunning(key: string): boolean;
}

export function createLanes(): Lanes {
  const running = new Map<string, Promise<void>>();

  function run(key: string, work: () => Promise<void>): Promise<void> {
    const lane = running.get(key) ?? work().finally(() => running.delete(key));
    running.set(key, lane);
    return lane;
  }

  async function runNext(key: string, work: () => Promise<void>): Promise<void> {
    while (running.has(key)) await Promise.allSettled([running.get(key)]);
    return run(key, work);
  }

  return { run, runNext, isRunning: (key) => running.has(key) };
}

/** Like `Promise.all`, but a failure is reported only when the rest have ended too. */
export async function allEnded(work: Promise<void>[]): Promise<void> {
  for (const result of await Promise.allSettled(work)) {
    if (result.status === "rejected") throw result.reason;
  }
}

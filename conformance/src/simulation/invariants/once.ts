import { type Evidence, isAbout, isWatchEvent, promptName } from "../model/evidence.ts";
import { delivers, type Prompt } from "../model/prompts.ts";

/** Under a daemon that is not durable, each of its lives may admit a prompt anew. */
function mostAdmissions({ isDurable }: Evidence, prompts: Prompt[]): number {
  const lives = prompts.flatMap(({ admissions }) => [...admissions.values()]);
  if (isDurable) return lives.length;
  return Math.max(
    0,
    ...[...Map.groupBy(lives, (life) => life).values()].map(({ length }) => length),
  );
}

/** A turn that a crash cut short comes again under a notice, so its text is not quite the same. */
function unmarkedDeliveries(
  { received, isDurable, daemonLapses }: Evidence,
  prompts: Prompt[],
): number {
  if (!isDurable && daemonLapses.length > 0) return 0;
  const texts = new Set(prompts.map(({ text }) => text));
  return received.filter((text) => texts.has(text)).length;
}

function excess(evidence: Evidence, prompts: Prompt[], generations: number): string | undefined {
  const admitted = mostAdmissions(evidence, prompts);
  if (admitted > generations) return `was admitted ${admitted} times`;
  const arrived = unmarkedDeliveries(evidence, prompts);
  return arrived > generations ? `reached an agent ${arrived} times with no notice` : undefined;
}

/** A turn can be withdrawn only once it has been admitted. */
function wasSent({ state, reason }: Evidence["events"][number]): boolean {
  return state === "delivered" || state === "dead" || reason === "withdrawn";
}

export function* once(evidence: Evidence): Iterable<string> {
  const { said, events, prompts } = evidence;
  for (const words of said) {
    const generations = events.find((event) => isAbout(event, words))?.generation ?? 1;
    const carriers = prompts.filter(({ text }) => delivers(text, words));
    const fault = excess(evidence, carriers, generations);
    if (fault) yield `${words.tag} ${fault}, in ${generations} generation(s)`;
  }

  // Two conflicts on one head read alike, so alerts are counted against their events.
  const alerts = prompts.filter(({ alert }) => alert !== undefined);
  for (const [name, alike] of Map.groupBy(
    alerts,
    ({ alert, subject }) => `${alert?.kind} on #${subject + 1}`,
  )) {
    const generations = events
      .filter((event) => isWatchEvent(event) && `${event.kind} on #${event.number}` === name)
      .map((event) => event.generation - (wasSent(event) ? 0 : 1))
      .reduce((sum, count) => sum + count, 0);
    const fault = excess(evidence, alike, generations);
    if (fault) yield `${name} ${fault}, for ${generations} event(s) that were sent`;
  }

  const reruns = evidence.calls.filter(({ path }) => path.endsWith("/rerun-failed-jobs"));
  // A renamed repository answers 307, and the request goes on to its new name.
  const runs = reruns
    .filter(({ heard }) => heard?.status !== 307)
    .map(({ path }) => path.split("/").at(-2));
  if (new Set(runs).size < runs.length) yield "a run's failed jobs were asked to run again twice";

  for (const prompt of alerts.filter((each) => mostAdmissions(evidence, [each]) > 1)) {
    yield `one key for ${promptName(prompt)} was admitted more than once`;
  }
}

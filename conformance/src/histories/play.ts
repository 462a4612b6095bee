import { checkAll } from "./checks/check-all.ts";
import { checkReplay } from "./checks/check-events.ts";
import { audit, auditAwake, checkFeatures } from "./moves/audit.ts";
import { bind, changeMany, close, create, unbind } from "./moves/catalog.ts";
import { detach, hasRoom, resume } from "./moves/clients.ts";
import { kill, loseAnswer, withBrokenCatalog } from "./moves/faults.ts";
import { fillQueue, permit, prompt, putToSleep, release, settle } from "./moves/prompts.ts";
import { intrude, malform } from "./moves/refused.ts";
import type { Stage, TrackedSession } from "./stage.ts";
import { describeStep, KEYS, type Name, SOURCE_TYPES, type Step } from "./step.ts";

/** Plays the steps, compares after each, and at the end asks for everything once more. */
export async function play(
  stage: Stage,
  steps: Step[],
  onStep: (index: number) => void,
): Promise<void> {
  const note = (text: string): void => stage.context.transcript.add({ about: "suite", text });
  await checkFeatures(stage);
  for (const [index, step] of steps.entries()) {
    onStep(index);
    note(`step ${index + 1}: ${describeStep(step)}`);
    stage.tally.steps++;
    await checkAll(stage, await takeStep(stage, step));
  }

  note("the steps are over: lets each turn end, and asks for everything once more");
  for (const session of stage.sessions.filter(({ name }) => name in SOURCE_TYPES)) {
    await audit(stage, session);
    while (session.queue.length > 0) {
      if (session.queue[0]?.agent === "asks") await permit(stage, session, {});
      else release(stage, session);
      await checkAll(stage, [session]);
    }
    await auditAwake(stage, session);
    await checkAll(stage, [session]);
    while (session.clients.length > 0) await detach(stage, session);
  }
}

function named({ sessions }: Stage, name: Name | undefined): TrackedSession | undefined {
  return sessions.findLast((session) => session.name === name);
}

/** Returns the sessions whose turns it may have changed. A step that does not apply does nothing. */
async function takeStep(stage: Stage, step: Step): Promise<TrackedSession[]> {
  if (step.do === "kill") {
    await kill(stage, step.gently ?? false);
    return [];
  }
  if (step.do === "many-sessions") return addCrowd(stage, step.count);

  let session = named(stage, step.session);
  const isGone =
    session?.presence === "deleted" || (session?.presence === "archived" && !stage.has("sessions"));
  if (!session || (step.do === "recreate" && isGone)) {
    if (!hasRoom(stage)) return [];
    session = await create(stage, step.session, SOURCE_TYPES[step.session]);
    await checkAll(stage, [session]);
  }
  const also = "also" in step ? named(stage, step.also) : undefined;
  const sessions = also && also !== session ? [session, also] : [session];
  await move(stage, session, step, sessions);
  return sessions;
}

async function move(
  stage: Stage,
  session: TrackedSession,
  step: Extract<Step, { session: Name }>,
  batch: TrackedSession[],
): Promise<unknown> {
  switch (step.do) {
    case "prompt":
      return prompt(stage, session, step);
    case "lose-answer":
      return loseAnswer(stage, session, step);
    case "fill-queue":
      return fillQueue(stage, session, step.relay);
    case "release":
      return release(stage, session);
    case "permit":
      return permit(stage, session, step);
    case "settle":
      return settle(stage, session, KEYS[step.key] ?? "");
    case "resume":
      return resume(stage, session, step.cwd);
    case "detach":
      return detach(stage, session, step.client);
    case "sleep":
      return putToSleep(stage, session);
    case "close":
      return close(stage, session);
    case "recreate":
      return undefined;
    case "audit":
      return audit(stage, session);
    case "archive":
    case "unarchive":
    case "delete":
      return changeMany(stage, step.do, batch, step.unknownIds);
    case "bind":
      return bind(stage, session, step);
    case "unbind":
      return unbind(stage, session, step.all ?? false);
    case "replay":
      return session.presence === "live" && checkReplay(stage, session, step.back);
    case "intrude":
      return intrude(stage, session, step);
    case "malform":
      return malform(stage, session, step.request);
    case "break-catalog":
      return withBrokenCatalog(stage, session);
    case "many-bindings":
      return repeat(step.count, (nth) => bind(stage, session, { pr: 100 + nth }));
    case "many-prompts":
      return repeat(step.count, () => prompt(stage, session, { key: "new" }));
    case "many-voids":
      return repeat(step.count, (nth) => settle(stage, session, `void-${nth}`));
  }
}

async function addCrowd(stage: Stage, count: number): Promise<TrackedSession[]> {
  const crowd: TrackedSession[] = [];
  await repeat(hasRoom(stage) ? count : 0, async (nth) => {
    const session = await create(stage, `crowd${nth}`, undefined);
    await bind(stage, session, { pr: nth });
    await detach(stage, session);
    crowd.push(session);
  });
  return crowd;
}

async function repeat(count: number, work: (nth: number) => Promise<unknown>): Promise<void> {
  for (let nth = 1; nth <= count; nth++) await work(nth);
}

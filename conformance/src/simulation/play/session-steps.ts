import { DaemonError } from "@homeward/sdk";
import { type GhCall, SESSIONS, type SessionStep } from "../scenario/scenario.ts";
import { playOnGitHub } from "./github-steps.ts";
import type { Deed } from "./journal.ts";
import { at, type Run, type SessionState } from "./run.ts";
import { newTag, textOf } from "./speech.ts";
import { playInTerminal } from "./terminal-steps.ts";

/** This session lives apart: on the second daemon, or in the workspace that can become unreadable. */
const REMOTE_SESSION = 2;

async function sessionNumbered(
  { world, sessions, journal }: Run,
  number: number,
): Promise<SessionState> {
  const known = sessions.get(number);
  if (known !== undefined) return known;
  const isRemote = number === REMOTE_SESSION;
  const daemon = at(world.daemons, isRemote ? 1 : 0);
  const cwd = isRemote ? daemon.otherWorkspace : daemon.workspace;
  const sourceType = number === SESSIONS - 1 ? journal.setUp.lastSession : undefined;
  const session = await world.startSession({ daemon, cwd, sourceType });
  journal.sessions.set(session.id, {
    number,
    daemon: world.daemons.indexOf(daemon),
    sourceType,
    isInOtherWorkspace: cwd === daemon.otherWorkspace,
  });
  const state = { session, isHeld: false, isArchived: false, isDeleted: false };
  sessions.set(number, state);
  return state;
}

/** Does the step, and says what it did. The daemon may refuse it, or die under it. */
export async function playOnSession(run: Run, step: SessionStep): Promise<string | undefined> {
  const name = `session ${step.session}`;
  try {
    const state = await sessionNumbered(run, step.session);
    if (state.isDeleted) return undefined;
    return `${name} ${await record(run, state, step)}`;
  } catch (error) {
    if (!(error instanceof DaemonError)) throw error;
    return `${name} tries to ${step.do}, and gets ${error.code ?? error.status ?? "no answer"}`;
  }
}

/** A millisecond on either side keeps the deed apart from the requests before and after it. */
async function record(run: Run, state: SessionState, step: SessionStep): Promise<string> {
  const { world, journal } = run;
  const subject = "pull" in step ? step.pull : undefined;
  const lapses = journal.daemonLapses.length;
  world.clock.jump(1);
  const deed: Deed = {
    do: deedOf(step, state),
    atMs: world.clock.now(),
    sessionId: state.session.id,
    subject,
    url: subject === undefined ? undefined : at(run.pulls, subject).url,
  };
  journal.deeds.push(deed);
  const told = await act(run, state, step, deed);
  if (journal.daemonLapses.length === lapses) deed.doneAtMs = world.clock.now();
  world.clock.jump(1);
  return told;
}

function deedOf(step: SessionStep, { isArchived }: SessionState): string {
  if (step.do === "gh") return `gh-${step.call}`;
  return step.do === "archive" && isArchived ? "unarchive" : step.do;
}

async function act(run: Run, state: SessionState, step: SessionStep, deed: Deed): Promise<string> {
  const { session } = state;
  switch (step.do) {
    case "bind":
    case "unbind":
      await session[step.do](at(run.pulls, step.pull));
      return `${step.do}s #${step.pull + 1}`;
    case "terminal":
      return playInTerminal(state, step.act);
    case "gh":
      return callGh(run, state, step, deed);
    case "agent-comment":
      return commentAsAgent(run, state, step.pull);
    case "agent-push": {
      const told = playOnGitHub(run, { do: "push", pull: step.pull });
      if (told !== undefined) run.heads.set(session.id, at(run.pulls, step.pull).head);
      return `pushes from its own directory (${told ?? "too late"})`;
    }
    case "type":
      await session.type(`Do step ${run.journal.step}.`);
      return "is prompted by its user";
    case "hold":
    case "fill":
      state.isHeld = true;
      await session[step.do]();
      return step.do === "hold"
        ? "begins a long turn"
        : "begins a long turn, with a full queue behind it";
    case "release":
      state.isHeld = false;
      await session.release();
      return "ends its long turn";
    case "sleep":
      await session.sleep();
      return "is closed";
    case "archive":
      state.isArchived = !state.isArchived;
      await (state.isArchived ? session.archive() : session.unarchive());
      return state.isArchived ? "is archived" : "is unarchived";
    case "delete":
      await session.delete();
      state.isDeleted = true;
      return "is deleted";
  }
}

const GH_CALLS: Record<GhCall, (url: string) => { command: string; output: string }> = {
  creates: (url) => ({ command: "gh pr create --fill", output: url }),
  views: (url) => ({ command: "gh pr view --json url", output: url }),
  "finds-it-exists": (url) => ({
    command: "gh pr create --fill 2>&1 | tail -2",
    output: `a pull request for branch "work" into branch "main" already exists:\n${url}`,
  }),
};

/** The agent works in a tree of its own, so that the user's checkout stays where it is. */
async function callGh(
  run: Run,
  { session }: SessionState,
  step: Extract<SessionStep, { do: "gh" }>,
  deed: Deed,
): Promise<string> {
  const { agent, clone } = session.daemon;
  const pull = at(run.pulls, step.pull);
  const { command, output } = GH_CALLS[step.call](pull.url);
  const request = `Do step ${run.journal.step} on #${pull.number}: it ${step.call}.`;
  const script = `cd ${clone?.addTree(pull)} && ${command}`;
  agent.on(request, { kind: "shell", command: script, result: { output, exitCode: 0 } });
  await session.type(request);
  const turn = agent.turns?.().at(-1);
  if (turn?.text === request && turn.endedOn)
    deed.toolCallId = agent.shellCalls?.().at(-1)?.toolCallId;
  return `runs "${command}" for #${pull.number}`;
}

/** The agent posts under the token's own login. Only an idle agent can do so at once. */
async function commentAsAgent(run: Run, state: SessionState, pull: number): Promise<string> {
  const { world, journal } = run;
  const tag = newTag(run);
  const speech = { author: "maintainer", addressed: false, turn: "reply" } as const;
  const subject = at(run.pulls, pull);
  const text = textOf(speech, tag);
  const atMs = world.clock.now();
  try {
    await state.session.commentAs(speech.author, subject, text);
  } finally {
    const id = subject.model.comments.findLast(({ body }) => body === text)?.id;
    // If the tool call did not run there and then, nothing accounts for the comment. Another turn
    // may have gone first, or a terminal have taken the prompt, which plays no script.
    const turns = state.session.daemon.agent.turns?.() ?? [];
    const hasRun = turns.some((turn) => turn.text.includes(`comment ${id}.`) && turn.endedOn);
    journal.said.push({
      ...speech,
      tag,
      links: [`#issuecomment-${id}`],
      subject: pull,
      atMs,
      byAgent: hasRun ? "yes" : "perhaps",
      threads: [],
    });
  }
  return `comments on #${pull + 1} through its agent's shell (${tag})`;
}

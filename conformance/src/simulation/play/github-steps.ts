import type { StubPull } from "@homeward/testkit/github-stub";
import type { CheckChange, GitHubStep, Speech } from "../scenario/scenario.ts";
import { at, type Run } from "./run.ts";
import { isGitHub, OUTSIDERS_PULL, OUTSIDERS_TEXT } from "./set-up.ts";
import { newTag, publish, textOf } from "./speech.ts";

/** More than one page of any list. */
const FLOOD_COMMENTS = 105;

const CHECK_CHANGES: Record<CheckChange, [string, (pull: StubPull, name: string) => unknown]> = {
  fail: ["a check fails", (pull, name) => pull.failCheck(name, { log: `##[error]${name} broke` })],
  pass: ["the check passes", (pull, name) => pull.passCheck(name)],
  start: ["the check starts", (pull, name) => pull.startCheck(name)],
  "new-run-passes": [
    "a newer workflow run passes",
    (pull, name) => [pull.startWorkflowRun(), pull.passCheck(name)],
  ],
  break: ["the workflow cannot start", (pull) => pull.breakWorkflow()],
  "status-fails": [
    "a commit status fails",
    (pull, name) => pull.setStatus(`${name}-status`, "failure"),
  ],
  "another-fails": ["a second check fails", (pull, name) => pull.failCheck(`${name}-2`)],
  "another-times-out": ["a second check times out", (pull, name) => pull.timeOutCheck(`${name}-2`)],
  "another-passes": ["the second check passes", (pull, name) => pull.passCheck(`${name}-2`)],
};

/** Does the step, and says what it did. A step that makes no sense now does and says nothing. */
export function playOnGitHub(run: Run, step: GitHubStep): string | undefined {
  if (step.do === "comment") {
    const subject = step.subject % run.subjects.length;
    return `#${subject + 1}: ${describe(step, "comments", comment(run, subject, step))}`;
  }
  if (step.do === "queue" && !isGitHub(run.journal.setUp)) return undefined;
  if (!("pull" in step)) return changeRepository(run, step.do);
  const told = speak(run, step) ?? changePull(at(run.pulls, step.pull), step);
  return told && `#${step.pull + 1}: ${told}`;
}

function describe({ author, addressed, turn }: Speech, verb: string, tag: string): string {
  const notes = [
    tag,
    ...(addressed ? ["addressed to us"] : []),
    ...(turn === "reply" ? [] : [`turn: ${turn}`]),
  ];
  return `${author} ${verb} (${notes.join(", ")})`;
}

function comment(run: Run, subject: number, speech: Speech): string {
  const tag = newTag(run);
  const posted = at(run.subjects, subject).comment(speech.author, textOf(speech, tag));
  run.comments.push({ subject, comment: posted, speech });
  publish(run, speech, { tag, subject, links: [`#issuecomment-${posted.id}`] });
  return tag;
}

function publishReview(run: Run, { pull, review, speech, tag }: Run["drafts"][number]): void {
  const { id, body, comments } = review.model;
  const links = [
    `#pullrequestreview-${id}`,
    ...comments.map((inline) => `#discussion_r${inline.id}`),
  ];
  publish(run, speech, { tag, links, subject: pull, threads: body === "" ? review.threads : [] });
  run.threads.push(...review.threads.map((thread) => ({ pull, thread })));
}

function speak(run: Run, step: Extract<GitHubStep, { pull: number }>): string | undefined {
  const { pull } = step;
  const thread = run.threads.findLast((each) => each.pull === pull)?.thread;
  switch (step.do) {
    case "review":
      return review(run, step);
    case "submit":
      return submit(run, pull);
    case "reply": {
      if (thread === undefined) return undefined;
      const tag = newTag(run);
      const reply = thread.reply(step.author, textOf(step, tag));
      publishReview(run, { pull, review: reply, speech: step, tag });
      return describe(step, "replies in the last thread", tag);
    }
    case "resolve":
      thread?.resolve();
      return thread && "the last thread is resolved";
    case "edit":
      return edit(run, step);
    case "flood":
      for (let count = 0; count < FLOOD_COMMENTS; count += 1) {
        comment(run, pull, { author: "reviewer", addressed: false, turn: "reply" });
      }
      return `reviewer posts ${FLOOD_COMMENTS} comments`;
    default:
      return undefined;
  }
}

/** Each comment is edited once at most, since GitHub names only its last editor. Others name none. */
function edit(run: Run, { pull, by }: Extract<GitHubStep, { do: "edit" }>): string | undefined {
  const last = run.comments.findLast(({ subject }) => subject === pull);
  if (last === undefined || last.comment.model.lastEdit) return undefined;
  const { comment, speech } = last;
  const [tag, author] = [newTag(run), (isGitHub(run.journal.setUp) && by) || speech.author];
  comment.edit(`${comment.model.body}\nAlso ${tag}.`, author);
  run.journal.said.push({
    tag,
    author,
    addedTo: speech.author,
    subject: pull,
    links: [`#issuecomment-${comment.id}`],
    ...{ addressed: false, turn: speech.turn, byAgent: "no", threads: [] },
    atMs: run.world.clock.now(),
  });
  return `${author} edits the last comment (${tag})`;
}

function review(run: Run, step: Extract<GitHubStep, { do: "review" }>): string {
  const { pull, inline } = step;
  const tag = newTag(run);
  const body = textOf(step, tag);
  const comments = Array.from({ length: inline }, (_, index) => ({ body, line: index + 1 }));
  const details = inline === 0 ? ({ verdict: "approved", body } as const) : { comments };
  const draft = at(run.pulls, pull).draftReview(step.author, details);
  run.drafts.push({ pull, review: draft, speech: step, tag });
  if (!step.draft) submit(run, pull);
  const what = inline === 0 ? "an approval" : `${inline} inline comments`;
  return describe(step, `${step.draft ? "drafts" : "submits"} ${what}`, tag);
}

function submit(run: Run, pull: number): string | undefined {
  const draft = run.drafts.findLast((each) => each.pull === pull);
  if (draft === undefined) return undefined;
  run.drafts = run.drafts.filter((other) => other !== draft);
  draft.review.submit();
  publishReview(run, draft);
  return `the draft ${draft.tag} is submitted`;
}

function changePull(
  pull: StubPull,
  step: Extract<GitHubStep, { pull: number }>,
): string | undefined {
  const { state, commits, conflicting } = pull.model;
  if (state === "CLOSED" && step.do === "close") {
    pull.reopen();
    return "it is reopened";
  }
  if (state !== "OPEN") return undefined;
  switch (step.do) {
    case "check": {
      const [told, change] = CHECK_CHANGES[step.change];
      change(pull, step.pull === OUTSIDERS_PULL ? OUTSIDERS_TEXT : "lint");
      return `${told} on ${short(pull.head)}`;
    }
    case "queue":
      if (pull.model.mergeCommit) {
        pull.dequeue(step.reason);
        return `it leaves the merge queue (${step.reason})`;
      }
      pull.enqueue().failCheck(step.pull === OUTSIDERS_PULL ? OUTSIDERS_TEXT : "integration");
      return "it joins the merge queue";
    case "push":
      return `${short(pull.push())} is pushed`;
    case "push-back": {
      const earlier = commits.at(-2);
      return earlier && `it is forced back to ${short(pull.push(earlier.oid))}`;
    }
    case "conflict":
      (conflicting ? pull.resolveConflict : pull.conflict)();
      return conflicting ? "the conflict is resolved" : "a conflict appears";
    case "close":
      pull.close();
      return "it is closed";
    case "merge":
      pull.merge();
      return "it is merged";
    default:
      return undefined;
  }
}

function changeRepository(run: Run, change: "rename" | "access" | "move-base"): string {
  const repository = run.world.github.repository();
  switch (change) {
    case "rename":
      run.journal.deeds.push({ do: change, atMs: run.world.clock.now() });
      repository.rename(`new-owner/widgets-${run.journal.step}`);
      return `the repository becomes ${repository.model.fullName}`;
    case "access":
      run.journal.deeds.push({ do: change, atMs: run.world.clock.now() });
      (repository.model.reachable ? repository.loseAccess : repository.regainAccess)();
      return `access to the repository is ${repository.model.reachable ? "regained" : "lost"}`;
    case "move-base":
      repository.moveBase();
      return "the base branch moves";
  }
}

function short(sha: string): string {
  return sha.slice(0, 7);
}

import type { Evidence } from "../model/evidence.ts";
import { hearingOf } from "../model/senders.ts";
import { OUTSIDERS_TEXT } from "../play/set-up.ts";

export function* gated(evidence: Evidence): Iterable<string> {
  const { prompts, said, drafts } = evidence;
  for (const { text, isPublic, sends } of prompts) {
    const atMs = sends[0].sentAtMs;
    for (const { tag, author } of said.filter((words) => text.includes(words.tag))) {
      const hearing = hearingOf(evidence, author, isPublic, atMs);
      if (hearing !== "heard") yield `${tag} reached an agent, though ${author} is ${hearing}`;
    }
    if (
      text.includes(OUTSIDERS_TEXT) &&
      hearingOf(evidence, "outsider", isPublic, atMs) !== "heard"
    ) {
      yield "a title, check name or log that outsider chose reached an agent";
    }
    const draft = drafts.find((tag) => text.includes(tag));
    if (draft !== undefined)
      yield `${draft} reached an agent, though its review was never submitted`;
  }
  yield* echoes(evidence);
}

/** An agent's own comment must not come back, for as long as its daemon can account for it. */
function* echoes({ prompts, daemonLapses, deeds, setUp, isInProcess }: Evidence): Iterable<string> {
  const mayBeForgotten = daemonLapses.length > 0 || deeds.some((deed) => deed.do === "delete");
  if (!isInProcess || mayBeForgotten || setUp.daemons > 1) return;
  for (const { tag, byAgent } of prompts.flatMap((prompt) => prompt.delivers)) {
    if (byAgent === "yes") yield `${tag} is the agent's own comment, and was sent back to it`;
  }
}

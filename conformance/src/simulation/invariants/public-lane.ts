import { type Evidence, isAbout, promptName } from "../model/evidence.ts";
import { showsNoFollower } from "../model/names.ts";
import { REPLY_PREFIX } from "../play/speech.ts";
import { falseAbsences } from "./snapshots.ts";

const REPLY_TAG = new RegExp(`${REPLY_PREFIX}(\\w+)`);
const MARKER = /<!--.*-->/g;

/** All that may be posted is a channel session's reply to words on that very thread. */
export function* staysPrivate({ posts, prompts }: Evidence): Iterable<string> {
  const publicPrompts = prompts.filter(({ isPublic }) => isPublic);
  for (const { subject, body } of posts) {
    const tag = REPLY_TAG.exec(body)?.[1] ?? "";
    const isAnswer = publicPrompts.some(
      (prompt) => prompt.subject === subject && prompt.delivers.some((words) => words.tag === tag),
    );
    if (!isAnswer)
      yield `"${body.slice(0, 40)}" was posted on #${subject + 1}, and is no channel session's reply there`;
  }
  for (const prompt of publicPrompts.filter(({ alert }) => alert !== undefined)) {
    yield `${promptName(prompt)} went to the public lane`;
  }
}

export function* publishedOnce({ posts, said, events }: Evidence): Iterable<string> {
  for (const [text, copies] of Map.groupBy(posts, ({ body }) => body.replace(MARKER, ""))) {
    const words = said.find(({ tag }) => tag === REPLY_TAG.exec(text)?.[1]);
    const generations = events.find((event) => words && isAbout(event, words))?.generation ?? 1;
    if (copies.length > generations)
      yield `"${text.slice(0, 40).trim()}" was posted ${copies.length} times`;
  }
}

export function* provenAbsence(evidence: Evidence): Iterable<string> {
  const { prompts, views, calls, pulls, setUp } = evidence;
  if (setUp.lanes === "public") return;
  for (const { subject, delivers, sends } of prompts.filter(({ isPublic }) => isPublic)) {
    const sentAtMs = sends[0].sentAtMs;
    for (const words of subject < pulls.length ? delivers : []) {
      const firstShownMs = calls.find(({ exchange }) =>
        exchange?.shown.some(
          (seen) => seen.fact === "words" && words.links[0]?.endsWith(`-${seen.words.id}`),
        ),
      )?.endedAtMs;
      const isProven = views
        .filter(
          ({ isComplete, askedAtMs, atMs }) =>
            isComplete && askedAtMs > (firstShownMs ?? Infinity) && atMs <= sentAtMs,
        )
        .some((view) => showsNoFollower(evidence, view, subject, sentAtMs));
      if (!isProven)
        yield `${words.tag} went public, and no complete snapshot since it was read shows #${subject + 1} unbound`;
    }
  }
  yield* falseAbsences(evidence);
}

import type { Schemas } from "@homeward/sdk";

/** Every word must match something. A Chinese keyboard's `＃９５１７` is `#9517`. */
export function matchesSearch(session: Schemas["Session"], search: string): boolean {
  const terms = fold(search).split(/\s+/).filter(Boolean);
  return terms.every((term) => matchesTerm(session, term));
}

function matchesTerm(session: Schemas["Session"], term: string): boolean {
  const { title, sessionId, branch = "", worktree = "", prs } = session;
  // Numbers match from their start, so that the list narrows as one is typed.
  const isPr = prs.some(
    ({ number, url }) =>
      `#${number}`.startsWith(term) ||
      `${number}`.startsWith(term) ||
      `${term}/`.startsWith(`${fold(url)}/`),
  );
  // Any four digits occur inside some id, and would bury the PR that was asked for.
  const isId = /^\d+$/.test(term) ? sessionId.startsWith(term) : fold(sessionId).includes(term);
  return isPr || isId || [title, branch, worktree].some((text) => fold(text).includes(term));
}

function fold(text: string): string {
  return text.normalize("NFKC").toLowerCase();
}

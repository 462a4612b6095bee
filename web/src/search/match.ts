import { type FindPr, pageOf } from "../daemon/pr-index.ts";
import type { Pr } from "../states/pr-standing.ts";

/** What a session or a pull request can be found by. */
interface Findable {
  id?: string;
  texts: (string | undefined)[];
  prs: readonly Pr[];
}

export type Match = "exact" | "partial" | undefined;

/** `9517`, `#9517`, `!9517`, `widgets#9517`, or `acme/widgets#` while it is being typed. */
const REFERENCE = /^(?:([^#!]*)[#!])?(\d*)$/;

/** Every word must match something. A Chinese keyboard's `＃９５１７` is `#9517`. */
export function matchSearch(item: Findable, search: string, findPr: FindPr): Match {
  const terms = fold(search).split(/\s+/).filter(Boolean);
  if (terms.length === 0) return "partial";
  const id = fold(item.id ?? "");
  const texts = [...item.texts, ...item.prs.map(({ url }) => findPr(url)?.title)].map(fold);
  if ([id, ...texts].includes(terms.join(" "))) return "exact";

  const prs = item.prs.flatMap(({ number, url }) =>
    [url, findPr(url)?.url ?? url].map((each) => ({ number: `${number}`, page: pageOf(each) })),
  );
  const matches = terms.map((term): Match => {
    const ofPrs = prs.map((pr) => matchPr(pr, term));
    if (ofPrs.includes("exact")) return "exact";
    // Any four digits occur inside some id, and would bury the PR that was asked for.
    const isId = /^\d+$/.test(term) ? id.startsWith(term) : id.includes(term);
    const isFound = isId || ofPrs.includes("partial") || texts.some((text) => text.includes(term));
    return isFound ? "partial" : undefined;
  });
  if (matches.includes(undefined)) return undefined;
  return matches.includes("exact") ? "exact" : "partial";
}

/** Numbers and links match from their start, so that the list narrows as one is typed. */
function matchPr({ number, page }: { number: string; page: string }, term: string): Match {
  const link = term.includes("/") ? pageOf(term) : undefined;
  if (link && `${link}/`.startsWith(`${page}/`)) return "exact";
  const [, repository = "", digits] = REFERENCE.exec(term) ?? [];
  if (digits === undefined) return link && `/${page}`.includes(`/${link}`) ? "partial" : undefined;
  if (repository !== "" && !page.includes(`/${repository}/`)) return undefined;
  if (digits === number) return "exact";
  return number.startsWith(digits) ? "partial" : undefined;
}

function fold(text = ""): string {
  return text.normalize("NFKC").toLowerCase();
}

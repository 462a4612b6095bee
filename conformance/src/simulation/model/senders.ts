import type { Played } from "../play/play.ts";
import type { Login } from "../scenario/scenario.ts";

export type Hearing = "heard" | "refused" | "unapproved";

/** Whether the config lets an author's words reach an agent at some time. Only `reviewer` may write. */
export function hearingOf(
  { setUp, deeds }: Played,
  author: Login,
  isPublic: boolean,
  atMs: number,
): Hearing {
  if (author === "maintainer" || author === "helper[bot]") return "heard";
  if (author === "spam[bot]") return "refused";
  if (setUp.senderPolicy === "open" && isPublic) return "heard";
  const asksGitHub = setUp.senderPolicy !== "allowlist";
  if (!asksGitHub || setUp.token !== "contributor")
    return author === "reviewer" ? "heard" : "refused";
  const isAllowed =
    author === "reviewer" && deeds.some((deed) => deed.do === "allow" && deed.atMs <= atMs);
  return isAllowed ? "heard" : "unapproved";
}

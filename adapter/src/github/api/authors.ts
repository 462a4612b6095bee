import { z } from "zod";
import type { Author } from "../observation.ts";

const BOT_SUFFIX = /\[bot\]$/i;

/** Copilot signs its reviews with one name, and the comments inside them with another. */
const BOT_ALIASES = new Map([["copilot", "copilot-pull-request-reviewer"]]);

/** One name for all spellings of a bot: REST's, GraphQL's, `gh`'s `app/name`, and a mention. */
export function botName(spelling: string): string {
  const name = spelling
    .trim()
    .toLowerCase()
    .replace(/^(@|app\/)/, "")
    .replace(BOT_SUFFIX, "");
  return BOT_ALIASES.get(name) ?? name;
}

export const ACTOR_FIELDS = "__typename login";

export const actorShape = z
  .object({ __typename: z.string(), login: z.string() })
  .nullable()
  .transform((actor): Author => {
    if (actor === null) return { login: "ghost", isBot: false };
    return {
      login: actor.login.replace(BOT_SUFFIX, ""),
      isBot: actor.__typename === "Bot" || BOT_SUFFIX.test(actor.login),
    };
  });

/** A bot and a person can have one name. Only an app's own token has a viewer that is a bot. */
export function isViewer({ login, isBot }: Author, viewer: string): boolean {
  return (isBot ? `${login}[bot]` : login).toLowerCase() === viewer.toLowerCase();
}

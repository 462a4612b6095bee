import { z } from "zod";
import { type Answer, success } from "../../../pulls/forge/answer.ts";
import type { Writers } from "../../../pulls/forge/forge.ts";
import { type Author, GHOST } from "../../../pulls/forge/observation.ts";
import { defineQuery, queryField } from "./graphql.ts";
import type { Http } from "./http.ts";
import { getAll, getOne } from "./pages.ts";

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
    if (actor === null) return GHOST;
    return {
      login: actor.login.replace(BOT_SUFFIX, ""),
      isBot: actor.__typename === "Bot" || BOT_SUFFIX.test(actor.login),
    };
  });

const VIEWER = defineQuery("query Viewer { viewer { login } }");

const viewerShape = z.object({ login: z.string() }).transform(({ login }) => login);

/** This field knows only admin, write, read and none: a maintainer reads as `write`. */
const canWriteShape = z
  .object({ permission: z.string() })
  .transform(({ permission }) => permission === "admin" || permission === "write");

const writersShape = z
  .array(z.object({ login: z.string(), permissions: z.object({ push: z.boolean() }) }))
  .transform((users) =>
    users.filter(({ permissions }) => permissions.push).map(({ login }) => login),
  );

export function readViewer(http: Http): Promise<Answer<string>> {
  return queryField(http, VIEWER, {}, "viewer", viewerShape);
}

/** A comment's `author_association` is wrong about this in both directions, so we ask. */
export async function readCanWrite(
  http: Http,
  repository: string,
  login: string,
): Promise<Answer<boolean>> {
  const path = `/repos/${repository}/collaborators/${encodeURIComponent(login)}/permission`;
  const answer = await getOne(http, path, canWriteShape);
  // Any other 404 may be about the repository, and then says nothing of the user.
  const noSuchUser =
    !answer.ok && answer.cause === "missing" && /is not a user/.test(answer.message);
  return noSuchUser ? success(false) : answer;
}

/** This includes those who may push through a team or their organization. */
export async function readWriters(http: Http, repository: string): Promise<Answer<Writers>> {
  const list = await getAll(http, `/repos/${repository}/collaborators?per_page=100`, writersShape);
  return list.ok ? success({ certain: list.value, doubtful: [] }) : list;
}

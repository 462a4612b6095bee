import { z } from "zod";
import { type Outcome, success } from "./answer.ts";
import { defineQuery, queryField } from "./graphql.ts";
import type { Http } from "./http.ts";
import { getOne } from "./rest.ts";

const VIEWER = defineQuery("query Viewer { viewer { login } }");

const viewerShape = z.object({ login: z.string() }).transform(({ login }) => login);

/** This field knows only admin, write, read and none: a maintainer reads as `write`. */
const canWriteShape = z
  .object({ permission: z.string() })
  .transform(({ permission }) => permission === "admin" || permission === "write");

export function readViewer(http: Http): Promise<Outcome<string>> {
  return queryField(http, VIEWER, {}, "viewer", viewerShape);
}

/** A comment's `author_association` is wrong about this in both directions, so we ask. */
export async function readCanWrite(
  http: Http,
  repository: string,
  login: string,
): Promise<Outcome<boolean>> {
  const path = `/repos/${repository}/collaborators/${encodeURIComponent(login)}/permission`;
  const answer = await getOne(http, path, canWriteShape);
  // Any other 404 may be about the repository, and then says nothing of the user.
  const noSuchUser =
    !answer.ok && answer.cause === "missing" && /is not a user/.test(answer.message);
  return noSuchUser ? success(false) : answer;
}

import type { Comment } from "../observation.ts";

/** At the start of a line, because a person who quotes a reply copies its marker too. */
const MARKER = /^<!-- homeward:/m;

/** Whether some Homeward posted it, ours or a teammate's. */
export function isMarked(body: string): boolean {
  return MARKER.test(body);
}

export function isOwnReply({ author, body }: Comment, viewer: string): boolean {
  return isSameLogin(author.login, viewer) && isMarked(body);
}

export function isSameLogin(login: string | undefined, viewer: string): boolean {
  return login?.toLowerCase() === viewer.toLowerCase();
}

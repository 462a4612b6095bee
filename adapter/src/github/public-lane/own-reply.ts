import { isMarked } from "../../core/markdown-dialect.ts";
import { isViewer } from "../api/authors.ts";
import type { Comment } from "../observation.ts";

export function isOwnReply({ author, body }: Comment, viewer: string): boolean {
  return isViewer(author, viewer) && isMarked(body);
}

import type { Author, Permission, Repository, Review } from "./model.ts";
import type { Caller } from "./state.ts";

const COPILOT_REVIEWER = "copilot-pull-request-reviewer";

/** Reads REST's spelling: `name[bot]` is a bot, and `ghost` a deleted user. */
export function authorNamed(login: string): Author {
  if (login === "ghost") return null;
  if (login === "Copilot") return { type: "Bot", login: COPILOT_REVIEWER };
  if (login.endsWith("[bot]")) return { type: "Bot", login: login.slice(0, -"[bot]".length) };
  return { type: "User", login };
}

export function restLogin(author: Author): string {
  if (author === null) return "ghost";
  return author.type === "Bot" ? `${author.login}[bot]` : author.login;
}

/** Copilot submits its review under one name and its inline comments under another. */
export function inlineAuthor(author: Author): Author {
  return author?.login === COPILOT_REVIEWER ? { type: "Bot", login: "Copilot" } : author;
}

export function permissionOf(repository: Repository, login: string): Permission {
  return repository.permissions.get(login.toLowerCase()) ?? "read";
}

export function canPush(repository: Repository, login: string): boolean {
  return ["admin", "write"].includes(permissionOf(repository, login));
}

export function canSeeReview(caller: Caller, review: Review): boolean {
  return review.state !== "PENDING" || review.author?.login === caller.login;
}

export function canReadChecks(caller: Caller): boolean {
  return caller.kind !== "fine-grained";
}

export function notAccessible(caller: Caller): string {
  const token = caller.kind === "app" ? "integration" : "personal access token";
  return `Resource not accessible by ${token}`;
}

/** The same for everyone, because a client must not read write access from it. */
export const AUTHOR_ASSOCIATION = "CONTRIBUTOR";

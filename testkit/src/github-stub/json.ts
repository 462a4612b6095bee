import { AUTHOR_ASSOCIATION, inlineAuthor, restLogin } from "./accounts.ts";
import { pageUrl, subjectApiUrl } from "./addresses.ts";
import type {
  Author,
  Comment,
  InlineComment,
  Pull,
  Repository,
  Review,
  Subject,
  Words,
} from "./model.ts";
import type { State } from "./state.ts";
import { timestamp } from "./time.ts";

export function userJson(author: Author): object {
  return { login: restLogin(author), type: author?.type ?? "User" };
}

export function repositoryJson(state: State, repository: Repository): object {
  const [owner, name] = repository.fullName.split("/");
  return {
    id: repository.id,
    node_id: repository.nodeId,
    name,
    full_name: repository.fullName,
    owner: { login: owner },
    html_url: `${state.addresses.webUrl}/${repository.fullName}`,
    fork: repository.parent !== undefined,
    default_branch: "main",
  };
}

function wordsJson(
  state: State,
  words: Words & (Subject | Comment | Review | InlineComment),
): object {
  return {
    id: words.id,
    node_id: words.nodeId,
    html_url: pageUrl(state.addresses, words),
    user: userJson(words.author),
    author_association: AUTHOR_ASSOCIATION,
    body: words.body,
  };
}

function timesJson({ createdAtMs, updatedAtMs }: Words): object {
  return { created_at: timestamp(createdAtMs), updated_at: timestamp(updatedAtMs) };
}

export function commentJson(state: State, comment: Comment | Subject): object {
  return { ...wordsJson(state, comment), ...timesJson(comment) };
}

function subjectJson(state: State, subject: Subject): object {
  return {
    ...commentJson(state, subject),
    number: subject.number,
    title: subject.title,
    state: subject.state === "OPEN" ? "open" : "closed",
    closed_at: timestamp(subject.closedAtMs),
    comments: subject.comments.length,
  };
}

/** REST serves a pull request as an issue too, and marks it with `pull_request`. */
export function issueJson(state: State, subject: Subject): object {
  if (subject.type === "Issue") return subjectJson(state, subject);
  const url = subjectApiUrl(state.addresses, subject);
  const pull_request = { url, html_url: pageUrl(state.addresses, subject) };
  return { ...subjectJson(state, subject), pull_request };
}

export function pullJson(state: State, pull: Pull): object {
  const { repository, headRepository } = pull;
  return {
    ...subjectJson(state, pull),
    url: subjectApiUrl(state.addresses, pull),
    draft: pull.isDraft,
    merged: pull.state === "MERGED",
    merged_at: pull.state === "MERGED" ? timestamp(pull.closedAtMs) : null,
    head: { ref: pull.branch, sha: pull.head.oid, repo: repositoryJson(state, headRepository) },
    base: { ref: "main", sha: repository.base.oid, repo: repositoryJson(state, repository) },
  };
}

export function reviewJson(state: State, review: Review): object {
  return {
    ...wordsJson(state, review),
    state: review.state,
    commit_id: review.commit.oid,
    submitted_at: timestamp(review.submittedAtMs) ?? undefined,
  };
}

export function inlineJson(state: State, comment: InlineComment): object {
  const { thread, review } = comment;
  const [first] = thread.comments;
  const isCopilot = inlineAuthor(comment.author) !== comment.author;
  return {
    ...wordsJson(state, comment),
    ...timesJson(comment),
    ...(isCopilot && { user: { login: "Copilot", type: "Bot" } }),
    pull_request_review_id: review.id,
    in_reply_to_id: first === comment ? undefined : first?.id,
    path: thread.path,
    line: thread.line,
    start_line: thread.startLine ?? null,
    diff_hunk: thread.diffHunk,
  };
}

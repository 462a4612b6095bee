export type { StubIssue, StubMergeRequest } from "./merge-request.ts";
export { addTodo, ROLES } from "./model.ts";
export { type ServedGitLabStub, serveGitLabStub } from "./serve.ts";
export { createGitLabStub, type GitLabStub, type StubOptions, webhookRequest } from "./stub.ts";

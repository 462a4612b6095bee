export type { StubMergeRequest } from "./merge-request.ts";
export { addTodo, ROLES } from "./model.ts";
export { serveGitLabStub } from "./serve.ts";
export { createGitLabStub, type GitLabStub, type StubOptions, webhookRequest } from "./stub.ts";

import { execFileSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Hono } from "hono";
import { type LoopbackApp, serveLoopback } from "../loopback-server.ts";
import { openMergeRequest } from "./merge-request.ts";
import { type Project, projectUrl, type State, urlOf } from "./model.ts";
import { openFrom } from "./rest.ts";
import { createGitLabStub, type GitLabStub, type StubOptions } from "./stub.ts";

const GIT_ROUTE = /^(.+)\.git\/(?:info\/refs\?service=)?git-(upload-pack|receive-pack)$/;

interface ServeOptions extends Omit<StubOptions, "baseUrl"> {
  /** Such as `/lab`, for a server that is not at its host's root. */
  subPath?: string;
  /** With a folder to keep repositories in, it serves git too. */
  gitFolder?: string;
}

export interface ServedGitLabStub extends GitLabStub {
  close(): Promise<void>;
}

export async function serveGitLabStub({
  subPath = "",
  gitFolder,
  ...options
}: ServeOptions): Promise<ServedGitLabStub> {
  const app: LoopbackApp = new Hono();
  app.all("*", ({ req: { raw } }) =>
    gitFolder && GIT_ROUTE.test(raw.url) ? answerGit(stub.state, gitFolder, raw) : stub.fetch(raw),
  );
  const { baseUrl, close } = await serveLoopback(app);
  const stub = createGitLabStub({ ...options, baseUrl: baseUrl + subPath });
  return { ...stub, close };
}

/** Git's own two programs speak its protocol. A hook prints what GitLab says of a push. */
async function answerGit(state: State, folder: string, request: Request): Promise<Response> {
  const [, url, service = ""] = GIT_ROUTE.exec(request.url) ?? [];
  const project = state.projects.find((one) => projectUrl(state, one) === url);
  if (project === undefined) return new Response(null, { status: 404 });
  const path = join(folder, `${project.id}.git`);
  const env = { PATH: process.env.PATH, HOME: folder };
  if (!existsSync(path)) {
    execFileSync("git", ["init", "--quiet", "--bare", "--initial-branch=main", path], { env });
    writeFileSync(join(path, "hooks/post-receive"), '#!/bin/sh\necho "$SAID"\n', { mode: 0o755 });
  }

  const input = Buffer.from(await request.arrayBuffer());
  const isGreeting = request.method === "GET";
  const SAID =
    service === "receive-pack" ? answerPush(state, project, input.toString("latin1")) : "";
  const flags = ["--stateless-rpc", ...(isGreeting ? ["--advertise-refs"] : [])];
  const args = ["-c", "receive.advertisePushOptions=true", service, ...flags, path];
  const output = execFileSync("git", args, { input, env: { ...env, SAID } });
  const line = `# service=git-${service}\n`;
  const greeting = isGreeting
    ? `${(line.length + 4).toString(16).padStart(4, "0")}${line}0000`
    : "";
  const headers = {
    "content-type": `application/x-git-${service}-${isGreeting ? "advertisement" : "result"}`,
  };
  return new Response(Buffer.concat([Buffer.from(greeting), output]), { headers });
}

function answerPush(state: State, project: Project, request: string): string {
  const [, branch] = / refs\/heads\/([\w./-]+)/.exec(request) ?? [];
  if (branch === undefined || branch === "main") return "";
  const mr =
    openFrom(state, project, branch) ??
    (request.includes("merge_request.create")
      ? openMergeRequest(state, project, { branch }).model
      : undefined);
  if (mr) return `\nView merge request for ${branch}:\n  ${urlOf(state, mr)}\n`;
  const form = `${projectUrl(state, project)}/-/merge_requests/new?merge_request%5Bsource_branch%5D=${branch}`;
  return `\nTo create a merge request for ${branch}, visit:\n  ${form}\n`;
}

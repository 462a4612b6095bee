// Stands in for `gh` where it is not installed. It knows the few calls that Homeward and the tests'
// agents make, and answers them from the GitHub stub. gh.test.ts holds it to the real program.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { parseArgs } from "node:util";

const PULL = `number url state headRefName createdAt
  headRepository { name nameWithOwner } headRepositoryOwner { login }`;

const text = { type: "string" } as const;
const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    ...{ json: text, head: text, state: text, limit: text, hostname: text },
    ...{ title: text, body: text, "body-file": text, "raw-field": { ...text, short: "f" } },
    ...{ comments: { type: "boolean" }, draft: { type: "boolean" }, version: { type: "boolean" } },
  },
});

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

function git(...args: string[]) {
  return execFileSync("git", args, { encoding: "utf8" }).trim();
}

async function post(query: string, variables = {}) {
  const response = await fetch(process.env.STAND_IN_GH_API as string, {
    method: "POST",
    headers: { authorization: `Bearer ${process.env.GH_TOKEN}` },
    body: JSON.stringify({ query, variables }),
  });
  return response.ok ? response.json() : fail(`HTTP ${response.status}: Bad credentials`);
}

async function ask(query: string, variables = {}) {
  const { data, errors } = await post(query, variables);
  return errors ? fail(`GraphQL: ${errors[0].message}`) : data;
}

/** Like gh, it prefers a remote named upstream. */
function baseRemote() {
  const names = git("remote").split("\n");
  const name = ["upstream", "origin"].find((one) => names.includes(one));
  return name ? git("config", `remote.${name}.url`) : fail("no git remotes found");
}

function ownerAndName(url: string) {
  return url
    .replace(/\.git$/, "")
    .split("/")
    .slice(-2);
}

async function repository(fields: string, url = baseRemote()) {
  const [owner, name] = ownerAndName(url);
  return (await ask(`{ repository(owner: "${owner}", name: "${name}") { ${fields} } }`)).repository;
}

async function pullsFrom(branch: string) {
  const fields = `pullRequests(headRefName: ${JSON.stringify(branch)}, first: 100) { nodes { ${PULL} } }`;
  return (await repository(fields)).pullRequests.nodes;
}

function currentHead() {
  const [owner] = ownerAndName(git("config", "remote.origin.url"));
  return `${owner}:${git("branch", "--show-current")}`;
}

async function pullOf(head: string) {
  const [branch = "", owner = ownerAndName(baseRemote())[0]] = head.split(":").reverse();
  return (await pullsFrom(branch)).findLast((pull) => pull.headRepositoryOwner.login === owner);
}

async function create() {
  const head = flags.head ?? currentHead();
  const existing = await pullOf(head);
  if (existing?.state === "OPEN") {
    const branch = existing.headRefName;
    fail(
      `a pull request for branch "${branch}" into branch "main" already exists:\n${existing.url}`,
    );
  }
  const input = {
    repositoryId: (await repository("id")).id,
    baseRefName: "main",
    headRefName: head,
    title: flags.title,
    body: flags["body-file"] ? readFileSync(0, "utf8") : flags.body,
    draft: flags.draft ?? false,
  };
  const mutation = `mutation($input: CreatePullRequestInput!) {
    createPullRequest(input: $input) { pullRequest { url } }
  }`;
  return (await ask(mutation, { input })).createPullRequest.pullRequest.url;
}

async function view() {
  const pull = (await pullOf(currentHead())) ?? fail("no pull requests found for branch");
  if (flags.comments) {
    const comments = await askAboutComments(pull);
    return comments.map(({ user, body }) => `author:\t${user.login}\n--\n${body}\n--`).join("\n");
  }
  return flags.json ? pull : `url:\t${pull.url}`;
}

async function askAboutComments({ number }, body?: string) {
  const root = (process.env.STAND_IN_GH_API as string)
    .replace(/\/api\/graphql$/, "/api/v3")
    .replace(/\/graphql$/, "");
  const path = `repos/${ownerAndName(baseRemote()).join("/")}/issues/${number}/comments`;
  const response = await fetch(`${root}/${path}`, {
    headers: { authorization: `Bearer ${process.env.GH_TOKEN}` },
    ...(body !== undefined && { method: "POST", body: JSON.stringify({ body }) }),
  });
  return response.ok ? response.json() : fail(`HTTP ${response.status}`);
}

async function comment() {
  const pull = (await pullOf(currentHead())) ?? fail("no pull requests found for branch");
  const body = flags.body ?? readFileSync(flags["body-file"] as string, "utf8");
  return (await askAboutComments(pull, body)).html_url;
}

async function api() {
  const answer = await post((flags["raw-field"] ?? "").replace("query=", ""));
  if (answer.errors) process.exitCode = 1;
  return answer;
}

const commands = {
  "pr create": create,
  "pr view": view,
  "pr comment": comment,
  "pr list": async () =>
    (await pullsFrom(flags.head ?? "")).filter(({ state }) => state === "OPEN"),
  "repo view": () =>
    repository("url parent { name owner { login } } defaultBranchRef { name }", positionals[2]),
  "api graphql": api,
  "auth status": async () => `Logged in as ${(await ask("{ viewer { login } }")).viewer.login}`,
  "auth token": () => process.env.GH_TOKEN,
};

const name = positionals.slice(0, 2).join(" ");
const output = await (commands[name] ?? fail(`unknown command "${name}" for "gh"`))();
console.log(typeof output === "string" ? output : JSON.stringify(output));

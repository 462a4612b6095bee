import { z } from "zod";
import { type Answer, failure, parseAnswer, success } from "../../pulls/forge/answer.ts";
import {
  createForgeHttp,
  type ForgeHttp,
  type HttpOptions,
  readJson,
} from "../../pulls/forge/http.ts";
import { type GitLabConfig, gitlabRoot } from "./config.ts";

const NAME = "GitLab";
const PAGE_SIZE = 100;
const MAX_PAGES = 20;

const userShape = z.object({
  username: z.string(),
  bot: z.boolean().default(false),
  web_url: z.string().optional(),
});

const resultShape = z.object({
  data: z.record(z.string(), z.unknown()).nullish(),
  errors: z
    .array(z.object({ message: z.string(), path: z.array(z.unknown()).nullish() }))
    .default([]),
});

/** A connection's items. GitLab leaves a null for each that the token may not see. */
export function nodesOf<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return z
    .object({ nodes: z.array(item.nullable()) })
    .nullable()
    .transform((connection) => connection?.nodes.filter((node) => node !== null) ?? []);
}

/** Reads one field of a query's result. What the token may not see is null, with no error. */
type ReadField = <Value>(field: string, shape: z.ZodType<Value>) => Answer<Value>;

/** Every request goes through here. A `path` is under `/api/v4`. */
export interface Client extends Omit<ForgeHttp, "request"> {
  root: string;
  get<Value>(path: string, shape: z.ZodType<Value>): Promise<Answer<Value>>;
  post(path: string, json?: object): Promise<Answer<unknown>>;
  /** Up to 2,000 items of a list, as far as `isWanted` holds. */
  list<Item>(
    path: string,
    item: z.ZodType<Item>,
    isWanted?: (item: Item) => boolean,
  ): Promise<Answer<{ items: Item[]; isWhole: boolean }>>;
  stream<Value>(path: string, read: (response: Response) => Promise<Value>): Promise<Answer<Value>>;
  /** `fields` is the query's body, and `fragments` define what it spreads. */
  query(name: string, fields: string, fragments?: string): Promise<Answer<ReadField>>;
  /** Asked until it is answered. */
  user(): Promise<Answer<z.output<typeof userShape>>>;
  /** A link does not show where a server's own path ends, so a repository's name begins with it. */
  projectPath(repository: string): string;
}

export function createClient(
  { baseUrl, token }: Pick<GitLabConfig, "baseUrl" | "token">,
  options: HttpOptions,
): Client {
  const root = gitlabRoot(baseUrl);
  const ownPath = `${new URL(root).pathname}/`.replace(/^\/+/, "").toLowerCase();
  const { request, ...http } = createForgeHttp(
    { name: NAME, root, token, waitScope: "api" },
    options,
  );
  const headers = { "private-token": token };
  let user: Awaited<ReturnType<Client["user"]>> | undefined;

  function rest<Value>(
    path: string,
    shape: z.ZodType<Value>,
    json?: object,
  ): Promise<Answer<Value>> {
    return request(`/api/v4${path}`, { headers, json }, async (response) =>
      parseAnswer(NAME, shape, await readJson(response)),
    );
  }

  const list: Client["list"] = async (path, item, isWanted = () => true) => {
    const items: z.output<typeof item>[] = [];
    const start = `${path}${path.includes("?") ? "&" : "?"}per_page=${PAGE_SIZE}&page=`;
    for (let page = 1; page <= MAX_PAGES; page++) {
      const answer = await rest(start + page, z.array(item));
      if (!answer.ok) return answer;
      const wanted = answer.value.filter(isWanted);
      items.push(...wanted);
      if (wanted.length < PAGE_SIZE) return success({ items, isWhole: true });
    }
    return success({ items, isWhole: false });
  };

  const query: Client["query"] = (name, fields, fragments = "") => {
    const json = { query: `query ${name} { currentUser { username } ${fields} } ${fragments}` };
    const outgoing = { headers: { authorization: `Bearer ${token}` }, json };
    return request("/api/graphql", outgoing, async (response) => {
      const result = parseAnswer(NAME, resultShape, await readJson(response));
      return result.ok ? readResult(result.value) : result;
    });
  };

  return {
    ...{ ...http, root, list, query },
    get: rest,
    post: (path, json = {}) => rest(path, z.object({}), json),
    stream: (path, read) =>
      request(`/api/v4${path}`, { headers }, async (response) => success(await read(response))),
    async user() {
      if (!user?.ok) user = await rest("/user", userShape);
      return user;
    },
    projectPath: (repository) =>
      repository.toLowerCase().startsWith(ownPath) ? repository.slice(ownPath.length) : repository,
  };
}

function readResult({ data, errors }: z.output<typeof resultShape>): Answer<ReadField> {
  const refusal = (message = "It gave no reason."): ReturnType<typeof failure> =>
    failure("failed", `${NAME} refused a query: ${message}`);
  if (!data) {
    const message = errors[0]?.message;
    return {
      ...refusal(message),
      tooHeavy: /complexity|too large|timed? ?out/i.test(message ?? ""),
    };
  }
  // An older server takes a token that has expired for no token, and shows only what is public.
  if (data.currentUser === null) {
    return failure(
      "rejected",
      `${NAME} rejected the token, so give the channel a valid \`token\`.`,
    );
  }
  return success((field, shape) => {
    const error = errors.find(({ path }) => (path?.[0] ?? field) === field);
    return error ? refusal(error.message) : parseAnswer(NAME, shape, data[field]);
  });
}

/** The start of a project's routes. It takes an id, or a whole path as one segment. */
export function projectRoute(project: string | number): string {
  return `/projects/${encodeURIComponent(project)}`;
}

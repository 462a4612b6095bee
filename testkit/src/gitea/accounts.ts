import { ADMIN, PASSWORD } from "./server.ts";

/** Calls `/api/v1` as one user. Any answer but a success is thrown. */
export type Api = <Answer = unknown>(
  method: string,
  path: string,
  body?: object,
) => Promise<Answer>;

export interface Accounts {
  /** The account is made when it is first named. */
  as(login: string): Api;
  /** Only reads, unless other scopes are named. */
  issueToken(login: string, scopes?: string[]): Promise<string>;
  /** Sends a form from the user's browser, for what the API cannot do. */
  submitForm(login: string, path: string, fields?: Record<string, string>): Promise<void>;
}

const READ_SCOPES = ["read:repository", "read:issue", "read:user"];

export function createAccounts(baseUrl: string): Accounts {
  const made = new Map<string, Promise<unknown>>([[ADMIN, Promise.resolve()]]);

  function ensure(username: string): Promise<unknown> {
    const user = { username, password: PASSWORD, email: `${username}@example.com` };
    const making =
      made.get(username) ??
      as(ADMIN)("POST", "/admin/users", { ...user, must_change_password: false });
    made.set(username, making);
    return making;
  }

  function as(login: string): Api {
    return async (method, path, body) => {
      await ensure(login);
      const authorization = `Basic ${btoa(`${login}:${PASSWORD}`)}`;
      const response = await fetch(`${baseUrl}/api/v1${path}`, {
        method,
        headers: { authorization, "content-type": "application/json" },
        body: body && JSON.stringify(body),
      });
      const text = await response.text();
      if (!response.ok) throw new Error(`${method} ${path} got ${response.status}: ${text}`);
      return JSON.parse(text || "null");
    };
  }

  async function issueToken(login: string, scopes = READ_SCOPES): Promise<string> {
    const token = { name: crypto.randomUUID(), scopes };
    return (await as(login)<{ sha1: string }>("POST", `/users/${login}/tokens`, token)).sha1;
  }

  async function submitForm(login: string, path: string, fields = {}): Promise<void> {
    await ensure(login);
    const cookies = new Map<string, string>();
    async function visit(page: string, form?: Record<string, string>): Promise<void> {
      const response = await fetch(baseUrl + page, {
        redirect: "manual",
        headers: { cookie: [...cookies].map((cookie) => cookie.join("=")).join("; ") },
        ...(form && {
          method: "POST",
          body: new URLSearchParams({ ...form, _csrf: cookies.get("_csrf") ?? "" }),
        }),
      });
      const text = await response.text();
      if (response.status >= 400) throw new Error(`${page} got ${response.status}: ${text}`);
      for (const cookie of response.headers.getSetCookie()) {
        const [, name = "", value = ""] = /^([^=]+)=([^;]*)/.exec(cookie) ?? [];
        cookies.set(name, value);
      }
    }
    await visit("/user/login", { user_name: login, password: PASSWORD });
    // The first page after signing in brings the token that a form must carry.
    await visit("/user/settings");
    await visit(path, fields);
  }

  return { as, issueToken, submitForm };
}

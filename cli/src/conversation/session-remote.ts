import { type Client, unwrap } from "@homeward/sdk";

/** What the terminal can do to one session. */
export interface SessionRemote {
  /** Wakes the session if it sleeps. Returns the turn's id. */
  prompt(text: string): Promise<string>;
  answer(requestId: string, optionId: string): Promise<void>;
  cancel(): Promise<void>;
  /** Lets the session go to sleep once its turns are done. */
  release(): Promise<void>;
}

export function sessionRemote(client: Client, id: string, firstClientId?: string): SessionRemote {
  const params = { path: { id } };
  let clientId = firstClientId;

  async function prompt(text: string): Promise<string> {
    const request = { params, body: { prompt: [{ type: "text" as const, text }] } };
    const first = await client.POST("/session/{id}/prompt", request);
    if (first.response.status !== 404) return (await unwrap(Promise.resolve(first))).promptId;
    ({ clientId } = await unwrap(client.POST("/session/{id}/resume", { params, body: {} })));
    return (await unwrap(client.POST("/session/{id}/prompt", request))).promptId;
  }

  async function answer(requestId: string, optionId: string): Promise<void> {
    await unwrap(
      client.POST("/session/{id}/permission/{requestId}", {
        params: { path: { id, requestId } },
        body: { outcome: { outcome: "selected", optionId } },
      }),
    );
  }

  async function release(): Promise<void> {
    if (clientId === undefined) return;
    const header = { "X-Qwen-Client-Id": clientId };
    // A client that could not say goodbye expires by itself.
    await client.POST("/session/{id}/detach", { params: { ...params, header } }).catch(() => {});
  }

  return {
    prompt,
    answer,
    cancel: () => unwrap(client.POST("/session/{id}/cancel", { params })),
    release,
  };
}

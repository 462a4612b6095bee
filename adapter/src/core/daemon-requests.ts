import { type Client, classifyFailure, type Failure, type Schemas, unwrap } from "@homeward/sdk";

/** What a daemon said, or the class of its failure. */
export type Answer<Value> = { outcome: "ok"; value: Value } | Failure;

export async function ask<Value>(request: () => Promise<Value>): Promise<Answer<Value>> {
  try {
    return { outcome: "ok", value: await request() };
  } catch (error) {
    return classifyFailure(error);
  }
}

export function settleKey(
  client: Client,
  id: string,
  idempotencyKey: string,
): Promise<Schemas["Settlement"]> {
  const request = { params: { path: { id } }, body: { idempotencyKey } };
  return unwrap(client.POST("/session/{id}/settle", request));
}

export function readTurn(client: Client, id: string, promptId: string): Promise<Schemas["Turn"]> {
  const params = { path: { id, promptId } };
  return unwrap(client.GET("/session/{id}/turns/{promptId}", { params }));
}

/** The contract lets a daemon give a turn's error as text, or as an object. */
export function errorOf({ error }: Schemas["Turn"]): string | undefined {
  return typeof error === "string" ? error : error?.message;
}

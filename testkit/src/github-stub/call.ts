import type { Fault } from "./faults.ts";
import type { Exchange } from "./history.ts";
import type { Limits } from "./limits.ts";
import type { Caller, State } from "./state.ts";

/** One authenticated request, on its way to an answer. */
export interface Call {
  state: State;
  limits: Limits;
  caller: Caller;
  exchange: Exchange;
  fault: Fault | undefined;
  url: URL;
  headers: Headers;
  params: Record<string, string | readonly string[] | undefined>;
  body: Record<string, unknown>;
}

export interface Route {
  method: "get" | "post" | "put" | "patch";
  path: string;
  answer(call: Call): Response;
}

export function refuse(status: number, message: string): Response {
  return Response.json({ message, status: String(status) }, { status });
}

export function notFound(): Response {
  return refuse(404, "Not Found");
}

import type { Exchange } from "./history.ts";

export type Fault =
  /** With `landed`, the request took effect all the same. */
  | { kind: "status"; status: number; landed?: boolean }
  | { kind: "disconnect"; landed?: boolean }
  /** A 200 whose body is cut short. */
  | { kind: "truncated" }
  /** GraphQL answers with errors, and without the pull requests or only without this field. */
  | { kind: "partial"; field?: string };

export interface FaultPlan {
  /** Picks the requests. All unless given. */
  when?: (exchange: Exchange) => boolean;
  /** One unless given. */
  times?: number;
}

export interface Faults {
  add(fault: Fault, plan?: FaultPlan): void;
  clear(): void;
  take(exchange: Exchange): Fault | undefined;
}

export function createFaults(): Faults {
  let planned: (Required<FaultPlan> & { fault: Fault })[] = [];
  return {
    add(fault: Fault, { when = () => true, times = 1 }: FaultPlan = {}): void {
      planned.push({ fault, when, times });
    },
    clear(): void {
      planned = [];
    },
    take(exchange: Exchange): Fault | undefined {
      const next = planned.find(
        ({ fault, when, times }) =>
          times > 0 &&
          when(exchange) &&
          (fault.kind !== "partial" || exchange.resource === "graphql"),
      );
      if (next !== undefined) next.times -= 1;
      return next?.fault;
    },
  };
}

/** Serves a request as the fault demands. An answer that is spoiled shows nothing. */
export async function serveWith(
  fault: Fault | undefined,
  exchange: Exchange,
  serve: () => Response | Promise<Response>,
): Promise<Response> {
  if (fault === undefined || fault.kind === "partial") return serve();
  if (fault.kind === "truncated" || fault.landed) await serve();
  exchange.shown = [];
  switch (fault.kind) {
    case "status":
      return Response.json({ message: "Something went wrong." }, { status: fault.status });
    case "disconnect":
      return Response.error();
    case "truncated":
      return new Response('{"data":{"', { headers: { "content-type": "application/json" } });
  }
}

import { createWorld } from "@homeward/conformance/world";
import type { GitHubStub, StubPull } from "@homeward/testkit/github-stub";
import { connect } from "./client.ts";

export interface BareProbe extends AsyncDisposable {
  send(pull: StubPull): Promise<void>;
}

interface Query {
  query: string;
  variables: object;
}

/** Sends the adapter's own probe query for one pull request straight to the stub. */
export async function connectProbe({ graphqlUrl, token }: GitHubStub): Promise<BareProbe> {
  const { query, variables } = await overhearProbe();
  const { origin, pathname } = new URL(graphqlUrl);
  const client = connect(origin, token);

  async function send({ nodeId }: StubPull): Promise<void> {
    const body = { query, variables: { ...variables, ids: [nodeId] } };
    const { errors } = await client.send<{ errors?: unknown }>("POST", pathname, body);
    if (errors) throw new Error(`The stub refused the probe: ${JSON.stringify(errors)}`);
  }

  return { send, [Symbol.asyncDispose]: client[Symbol.asyncDispose] };
}

/** A copy of the query could fall behind the adapter's. */
async function overhearProbe(): Promise<Query> {
  const world = await createWorld();
  let probe: Query | undefined;
  world.intercept(async (request, next) => {
    const body = await request.clone().text();
    if (body.includes("query Probe(")) probe = JSON.parse(body);
    return next(request);
  });
  await (await world.startSession()).bind(world.openPull());
  await world.poll();
  if (probe === undefined) throw new Error("A poll sent no query named Probe.");
  return probe;
}

import { executeSync, GraphQLError } from "graphql";
import { type Call, refuse } from "../call.ts";
import { costOf } from "./cost.ts";
import type { Context } from "./fields.ts";
import { resolveField, resolveType } from "./resolve.ts";
import { compile, gitHubSchema } from "./schema.ts";

function errorJson({ message, path, extensions }: GraphQLError): object {
  return { type: extensions.type, path, message };
}

/** As on GitHub, a wrong query is answered with status 200, errors and no data. */
export function answerGraphql(call: Call, maxPulls: number): Response {
  try {
    return execute(call, maxPulls);
  } catch (error) {
    if (!(error instanceof GraphQLError)) throw error;
    return Response.json({ errors: [errorJson(error)] });
  }
}

function execute(call: Call, maxPulls: number): Response {
  const { exchange, limits, body } = call;
  const document = compile(String(body.query));
  const variableValues = Object(body.variables);
  const context: Context = { ...call, cost: costOf(document, variableValues), pulls: new Set() };
  exchange.cost = context.cost.points;
  limits.quota("graphql").used += exchange.cost;

  const { data, errors } = executeSync({
    schema: gitHubSchema(),
    document,
    variableValues,
    contextValue: context,
    fieldResolver: resolveField,
    typeResolver: resolveType,
  });
  if (context.pulls.size > maxPulls) {
    exchange.shown = [];
    return refuse(502, "We couldn't respond to your request in time. Sorry about that.");
  }
  return Response.json({ data, errors: errors?.map(errorJson) });
}

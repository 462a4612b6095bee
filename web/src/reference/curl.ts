import { type Contract, nameOf, type Operation } from "./contract.ts";

/** A command that makes the request with the contract's examples. It never holds the real token. */
export function curlOf(operation: Operation, { schemas }: Contract, baseUrl: string): string {
  const { method, parameters, requestBody, responses } = operation;
  const required = (place: string): [string, string][] =>
    parameters
      .filter((parameter) => parameter.required && parameter.in === place)
      .map(({ name, example }) => [name, String(example ?? name.toUpperCase())]);

  const path = required("path").reduce(
    (filled, [name, value]) => filled.replace(`{${name}}`, encodeURIComponent(value)),
    operation.path,
  );
  const query = `${new URLSearchParams(required("query"))}`;
  const json = requestBody?.content?.["application/json"];
  const schema = json?.schema.$ref ? schemas.get(nameOf(json.schema.$ref)) : json?.schema;
  const placeholders = (schema?.required ?? []).map((name) => [name, name.toUpperCase()]);
  const body = json?.example ?? schema?.examples?.[0] ?? Object.fromEntries(placeholders);
  const isStream = responses.some(([, { content }]) => content?.["text/event-stream"]);

  const flags = [...(isStream ? ["-N"] : []), ...(method === "GET" ? [] : ["-X", method])];
  return [
    ["curl", ...flags, quote(baseUrl + path + (query && `?${query}`))].join(" "),
    '-H "Authorization: Bearer $TOKEN"',
    ...required("header").map(([name, value]) => `-H ${quote(`${name}: ${value}`)}`),
    ...(json ? ["-H 'Content-Type: application/json'", `-d ${quote(JSON.stringify(body))}`] : []),
  ].join(" \\\n  ");
}

function quote(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

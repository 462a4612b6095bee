// Stands in for `gh api graphql --hostname=HOST -f query=QUERY`, and asks the stub.
import { request } from "node:http";

const { STUB_GRAPHQL_URL = "", STUB_TOKEN } = process.env;
const query = process.argv.at(-1)?.replace(/^query=/, "");
const options = { method: "POST", headers: { authorization: `Bearer ${STUB_TOKEN}` } };

request(STUB_GRAPHQL_URL, options, (answer) => answer.pipe(process.stdout)).end(
  JSON.stringify({ query }),
);

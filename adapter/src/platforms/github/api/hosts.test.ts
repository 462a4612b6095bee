import { expect, test } from "vitest";
import { graphqlUrl, webHost } from "./hosts.ts";

test.each([
  ["https://api.github.com", "github.com", "https://api.github.com/graphql"],
  ["https://API.GitHub.com/", "github.com", "https://api.github.com/graphql"],
  ["https://api.acme.ghe.com", "acme.ghe.com", "https://api.acme.ghe.com/graphql"],
  ["https://git.acme.example/api/v3/", "git.acme.example", "https://git.acme.example/api/graphql"],
  ["https://api.acme.example/api/v3", "api.acme.example", "https://api.acme.example/api/graphql"],
  ["http://127.0.0.1:8080/api/v3", "127.0.0.1:8080", "http://127.0.0.1:8080/api/graphql"],
])("%s has its links on %s and GraphQL at %s", (baseUrl, host, graphql) => {
  expect([webHost(baseUrl), graphqlUrl(baseUrl)]).toEqual([host, graphql]);
});

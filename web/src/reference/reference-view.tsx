import { unwrap } from "@homeward/sdk";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { EmptyState } from "../controls/empty-state.tsx";
import { Failure } from "../controls/failure.tsx";
import { Icon } from "../controls/icon.tsx";
import { Scrollable } from "../controls/scrollable.tsx";
import { client } from "../daemon/client.ts";
import { createResource, poll } from "../daemon/resource.ts";
import { Markdown } from "../markdown/markdown.tsx";
import { hrefOf } from "../routing/route.ts";
import { words } from "../words/language.ts";
import { type Contract, readContract } from "./contract.ts";
import { OperationTopic } from "./operation-topic.tsx";
import { Example, SchemaFields } from "./schema-fields.tsx";
import { TopicIndex } from "./topic-index.tsx";

const resource = createResource<Contract>(async (previous) => previous ?? fetchContract());

async function fetchContract(): Promise<Contract> {
  const text = await unwrap(client().GET("/openapi.yaml", { parseAs: "text" }));
  // No other view needs the parser, so it is a file of its own.
  const { parse } = await import("yaml");
  return readContract(parse(text));
}

export function ReferenceView({ topic }: { topic: string | undefined }): VNode {
  useEffect(() => poll(resource), []);
  const contract = resource.data.value;
  if (contract === undefined) return <Failure error={resource.error.value} />;
  return (
    <div class={topic === undefined ? "reference" : "reference has-topic"}>
      <TopicIndex contract={contract} current={topic} />
      <Scrollable key={topic} class="view">
        <div class="column narrow">
          <a class="to-index" href={hrefOf({ view: "api" })}>
            <Icon name="back" />
            {words.value.reference.topics}
          </a>
          <Topic contract={contract} topic={topic} />
        </div>
      </Scrollable>
    </div>
  );
}

function Topic({ contract, topic }: { contract: Contract; topic: string | undefined }): VNode {
  if (topic === undefined) return <Overview {...contract.info} />;
  const operation = contract.operations.find(({ operationId }) => operationId === topic);
  if (operation !== undefined) return <OperationTopic operation={operation} contract={contract} />;
  const schema = contract.schemas.get(topic);
  if (schema === undefined) return <EmptyState title={words.value.reference.missing} level="h1" />;
  return (
    <>
      <h1>{topic}</h1>
      {schema.description && <Markdown text={schema.description} />}
      <SchemaFields schema={schema} />
      <Example value={schema.examples?.[0]} />
    </>
  );
}

function Overview({ title, version, description }: Contract["info"]): VNode {
  return (
    <>
      <h1>{title}</h1>
      <p class="facts">
        <span>{version}</span>
        <a href="openapi.yaml">openapi.yaml</a>
      </p>
      <div lang="en">
        <Markdown text={description} />
      </div>
    </>
  );
}

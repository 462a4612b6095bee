import { Fragment, type VNode } from "preact";
import { Icon } from "../controls/icon.tsx";
import { CodeBlock } from "../controls/scrollable.tsx";
import { Tag } from "../controls/tag.tsx";
import { clientOptions } from "../daemon/client.ts";
import { Markdown } from "../markdown/markdown.tsx";
import { words } from "../words/language.ts";
import { type Body, type Contract, nameOf, type Operation } from "./contract.ts";
import { curlOf } from "./curl.ts";
import { Example, FieldRow, SchemaFields, TypeName } from "./schema-fields.tsx";

export function OperationTopic({
  operation,
  contract,
}: {
  operation: Operation;
  contract: Contract;
}): VNode {
  const text = words.value.reference;
  const { method, path, summary, description, parameters, requestBody, responses } = operation;
  return (
    <>
      <h1>{summary}</h1>
      <p class="endpoint">
        <span class={`method is-${method}`}>{method}</span>
        <code>{path}</code>
        <Tag tone="neutral">{operation["x-profile"]}</Tag>
      </p>
      {description && <Markdown text={description} />}
      <section class="body-content">
        <h2 class="section-title">curl</h2>
        <CodeBlock text={curlOf(operation, contract, clientOptions().baseUrl)} />
        <div class="muted">
          <Markdown text={text.curlHint} />
        </div>
      </section>
      {parameters.length > 0 && (
        <section>
          <h2 class="section-title">{text.parameters}</h2>
          <ul class="fields">
            {parameters.map(({ name, in: place, required = false, description, schema }) => (
              <FieldRow
                key={name}
                name={name}
                place={place}
                required={required}
                schema={{ ...schema, ...(description && { description }) }}
              />
            ))}
          </ul>
        </section>
      )}
      {requestBody && (
        <section>
          <h2 class="section-title">{text.request}</h2>
          <Content body={requestBody} contract={contract} />
        </section>
      )}
      <section>
        <h2 class="section-title">{text.responses}</h2>
        {responses.map(([status, body]) => (
          <Answer key={status} status={status} body={body} contract={contract} />
        ))}
      </section>
    </>
  );
}

function Answer({
  status,
  body,
  contract,
}: {
  status: string;
  body: Body;
  contract: Contract;
}): VNode {
  const isSuccess = status.startsWith("2");
  return (
    <details class="fold answer" open={isSuccess}>
      <summary>
        <Icon name="chevron" />
        <Tag tone={isSuccess ? "good" : "neutral"}>{status}</Tag>
        <Markdown text={body.description ?? ""} />
      </summary>
      <Content body={body} contract={contract} />
    </details>
  );
}

function Content({ body, contract }: { body: Body; contract: Contract }): VNode {
  return (
    <div class="body-content">
      {Object.entries(body.content ?? {}).map(([mediaType, { schema, example }]) => {
        const named =
          schema.$ref === undefined ? undefined : contract.schemas.get(nameOf(schema.$ref));
        return (
          <Fragment key={mediaType}>
            <p class="facts">
              <span>{mediaType}</span>
              {named && <TypeName schema={schema} />}
              {Object.keys(body.headers ?? {}).map((header) => (
                <code key={header}>{header}</code>
              ))}
            </p>
            <SchemaFields schema={named ?? schema} />
            <Example value={example ?? named?.examples?.[0]} />
          </Fragment>
        );
      })}
    </div>
  );
}

import { type Call, notFound, type Route } from "../call.ts";
import type { Repository, Subject } from "../model.ts";

/** A route under `/repos/OWNER/NAME`. Lost access looks like 404, and a former name redirects. */
export function inRepository(
  method: Route["method"],
  path: string,
  answer: (call: Call, repository: Repository) => Response,
): Route {
  function locate(call: Call): Response {
    const asked = `${call.params.owner}/${call.params.name}`;
    const repository = call.state.repositories.get(asked.toLowerCase());
    if (!repository?.reachable) return notFound();
    if (repository.fullName.toLowerCase() === asked.toLowerCase()) return answer(call, repository);
    const url = call.url.href.replace(`/repos/${asked}`, `/repos/${repository.fullName}`);
    const status = method === "get" ? 301 : 307;
    return Response.json(
      { message: "Moved Permanently", url },
      { status, headers: { location: url } },
    );
  }
  return { method, path: `/repos/:owner/:name${path}`, answer: locate };
}

/** A route whose path has the `:number` of an issue or a pull request. */
export function onSubject(
  method: Route["method"],
  path: string,
  answer: (call: Call, subject: Subject) => Response,
): Route {
  return inRepository(method, path, (call, repository) => {
    const subject = repository.subjects.get(Number(call.params.number));
    return subject === undefined ? notFound() : answer(call, subject);
  });
}

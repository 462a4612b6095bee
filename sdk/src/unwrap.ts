import { malformedAnswer, refusal } from "./daemon-error.ts";

const NO_CONTENT = 204;

interface Answer<Data> {
  data?: Data;
  error?: unknown;
  response: Response;
}

/** For a caller that expects success: the answer's data, or else a thrown `DaemonError`. */
export async function unwrap<Data>(call: Promise<Answer<Data>>): Promise<Data> {
  return dataOf(await answerTo(call));
}

export async function answerTo<Data>(call: Promise<Answer<Data>>): Promise<Answer<Data>> {
  try {
    return await call;
  } catch (error) {
    throw error instanceof SyntaxError ? malformedAnswer("it is not JSON") : error;
  }
}

export function dataOf<Data>({ data, error, response }: Answer<Data>): Data {
  if (!response.ok) throw refusal(response, error);
  const isEmpty = data === undefined || data === null;
  if (isEmpty && response.status !== NO_CONTENT) throw malformedAnswer("it is empty");
  return data as Data;
}

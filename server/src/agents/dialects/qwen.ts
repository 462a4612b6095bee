import { type Dialect, fieldsOf, firstText } from "./dialect.ts";
import { plain } from "./plain.ts";

/** Qwen Code. */
export const qwen: Dialect = {
  ...plain,
  program: /qwen/i,
  shellCall(call) {
    const shell = plain.shellCall(call);
    const { directory, is_background } = fieldsOf(call.rawInput);
    return (
      shell && { ...shell, directory: firstText(directory), background: is_background === true }
    );
  },
  tokensInUpdate: ({ _meta }) => fieldsOf(fieldsOf(_meta).usage).totalTokens,
  modelFault: (error, now) =>
    /Model stream ended/.test(error.text) ? { cause: "no_output" } : plain.modelFault(error, now),
  loginCommand: "qwen",
};

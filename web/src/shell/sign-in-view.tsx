import type { TargetedSubmitEvent, VNode } from "preact";
import { Failure } from "../controls/failure.tsx";
import { Field, textOf } from "../controls/field.tsx";
import { signIn, tokenInLink, wasRejected } from "../daemon/sign-in.ts";
import { Markdown } from "../markdown/markdown.tsx";
import { words } from "../words/language.ts";
import { Brand, Preferences } from "./top-bar.tsx";

export function SignInView(): VNode {
  const text = words.value.signIn;
  return (
    <>
      <header class="top-bar signed-out">
        <Brand />
        <Preferences />
      </header>
      <main>
        <form class="sign-in stack" onSubmit={submit}>
          <h1>{text.title}</h1>
          <Markdown text={text.how} />
          <Field label={text.token}>
            <input name="token" type="password" required autocomplete="off" />
          </Field>
          {wasRejected.value && <Failure error={text.rejected} />}
          <button type="submit" class="primary">
            {text.title}
          </button>
        </form>
      </main>
    </>
  );
}

function submit(event: TargetedSubmitEvent<HTMLFormElement>): void {
  event.preventDefault();
  const pasted = textOf(new FormData(event.currentTarget), "token");
  signIn(tokenInLink(pasted) ?? pasted);
}

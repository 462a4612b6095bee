import { render } from "preact";
import { followAddress } from "./routing/navigation.ts";
import { App } from "./shell/app.tsx";

followAddress();
render(<App />, document.body);

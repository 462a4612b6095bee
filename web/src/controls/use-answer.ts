import { useEffect, useState } from "preact/hooks";

/** What a dialog asks the daemon once, as it opens. It has neither field until the answer comes. */
export function useAnswer<Data>(ask: () => Promise<Data>): { data?: Data; error?: Error } {
  const [answer, setAnswer] = useState<{ data?: Data; error?: Error }>({});
  useEffect(() => {
    ask().then(
      (data) => setAnswer({ data }),
      (error: Error) => setAnswer({ error }),
    );
  }, []);
  return answer;
}

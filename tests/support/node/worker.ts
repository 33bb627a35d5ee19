/** Loads a worker's script, and returns a function that gives all of its replies to one message. */
function load(script: string): (data: unknown) => unknown[] {
  let listener: (event: { data: unknown }) => void;
  const posted: unknown[] = [];
  new Function("addEventListener", "postMessage", script)(
    (_type: string, added: typeof listener) => (listener = added),
    (data: unknown) => posted.push(structuredClone(data)),
  );
  return (data) => {
    listener({ data });
    return posted.splice(0);
  };
}

const workers = new Map<string, ReturnType<typeof load>>();
const replies = new Map<string, unknown[]>();

/** The simulator's replies depend only on the request, which holds its seed, so tests that price the same match share them. */
export function repliesTo(script: string, request: unknown): unknown[] {
  const key = JSON.stringify(request);
  return replies.getOrInsertComputed(key, () => workers.getOrInsertComputed(script, load)(request));
}

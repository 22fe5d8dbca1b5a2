// Reads server-sent events from the body of an answer.

/** @typedef {(event: string, data: unknown) => void} OnEvent */

/** Ends with the stream. @param {Response} response @param {OnEvent} onEvent @param {() => void} [onSignOfLife] */
export async function readEvents({ body }, onEvent, onSignOfLife) {
  if (!body) return;
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    onSignOfLife?.();
    const blocks = (rest + chunk.value).split("\n\n");
    rest = blocks.pop() ?? "";
    for (const block of blocks) {
      const [event, data] = [/^event: ?(.*)$/m, /^data: ?([^\n]*)/m].map((field) => field.exec(block)?.[1]);
      if (event) onEvent(event, data ? JSON.parse(data) : undefined);
    }
  }
}

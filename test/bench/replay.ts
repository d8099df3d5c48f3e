const CHUNK_BYTES = 64 * 1024;

export interface Replay {
  fetch: typeof fetch;
  /** The bytes that clients have taken since the last count. A client may stop reading an answer. */
  takeCount(): number;
}

/** Asks the sandbox once for each distinct read and repeats the answer, so that its work and garbage stay out of a figure. */
export function replaying(send: typeof fetch): Replay {
  const answers = new Map<string, { response: Response; body: Uint8Array }>();
  let taken = 0;

  function streamOf(body: Uint8Array): ReadableStream<Uint8Array> {
    let sent = 0;
    const pull = (controller: ReadableStreamDefaultController) => {
      const chunk = body.slice(sent, sent + CHUNK_BYTES);
      sent += chunk.length;
      taken += chunk.length;
      if (chunk.length > 0) controller.enqueue(chunk);
      else controller.close();
    };
    return new ReadableStream({ pull }, { highWaterMark: 0 });
  }

  return {
    async fetch(url, init = {}) {
      const { authorization: _token, ...headers } = Object.fromEntries(new Headers(init.headers));
      const key = JSON.stringify([url, headers, init.body]);
      let answer = answers.get(key);
      if (!answer) {
        const response = await send(url, init);
        answer = { response, body: new Uint8Array(await response.arrayBuffer()) };
        answers.set(key, answer);
      }
      return new Response(answer.body.length > 0 ? streamOf(answer.body) : null, answer.response);
    },
    takeCount() {
      const count = taken;
      taken = 0;
      return count;
    },
  };
}

import { memoryStore } from "hubkeep";
import { expect, test } from "vitest";
import { failure } from "../support/set-up.js";
import { FILES, withPull } from "./support.js";

test.each(["", "null", '"etag"\n\n99\ncut', "999999999999999 403 primary", 7])(
  "a store that answers %j to everything does not stop a read",
  async (junk) => {
    const { read } = withPull({ store: { ...memoryStore(), get: async () => junk } });
    expect((await read()).files).toHaveLength(1);
  },
);

test("a cached body that is no longer GitHub's is fetched again", async () => {
  const store = memoryStore();
  const get = async (key) => (await store.get(key))?.replace("filename", "FILENAME");
  const { read, sent } = withPull({ store: { ...store, get } });
  const first = await read();
  expect(await read()).toEqual(first);
  expect(sent(FILES).at(-1).status).toBe(200);
});

test("an abort ends a write that waits for the token function", async () => {
  const controller = new AbortController();
  const { client, token } = withPull();
  let calls = 0;
  const hangLater = () => (++calls === 1 ? token : new Promise(() => controller.abort()));
  const error = await failure(client({ token: hangLater }).write("No.", { signal: controller.signal }));
  expect(error.code).toBe("aborted");
});

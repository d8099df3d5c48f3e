import { gunzipSync, gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { unpack } from "../../src/archive/unpack.js";
import { tarball } from "../../src/testing/git/archive.js";
import { setUp } from "../support/set-up.js";

const SIZES = [10, 0, 700, 512, 40_000, 900_000];
// Every third path is too long for a plain header.
const FILES = Object.fromEntries(
  Array.from({ length: 30 }, (_, index) => [
    `file-${100 + index}${index % 3 === 2 ? "n".repeat(200) : ""}`,
    String(index % 10).repeat(SIZES[index % SIZES.length]),
  ]),
);

function packed() {
  const { repo } = setUp({ repo: { files: FILES } });
  return tarball(repo.git, repo.sha(), "root");
}

async function filesOf(archive, options = {}) {
  const given = [];
  const files = unpack([archive], { maxBytes: 1e7, maxFileBytes: 1e6, isWanted: () => true, ...options });
  for await (const { path, bytes } of files) given.push([path, bytes]);
  return given.map(([path, bytes]) => [path, Buffer.from(bytes).toString()]);
}

it("gives the wanted files whole, whichever are passed over", async () => {
  const archive = packed();
  for (const step of [1, 2, 5]) {
    const wanted = Object.entries(FILES).filter((_, index) => (index + 1) % step === 0);
    const isWanted = (path) => wanted.some(([name]) => name === path);
    expect(await filesOf(archive, { isWanted })).toEqual(wanted);
  }
});

it("passes over a file that is too large, with its long path", async () => {
  const small = Object.entries(FILES).filter(([, text]) => text.length <= 600);
  expect(await filesOf(packed(), { maxFileBytes: 600 })).toEqual(small);
});

it.each([
  ["is cut inside a file", (tar) => tar.subarray(0, 100_000)],
  ["lacks its end", (tar) => tar.subarray(0, Math.ceil((tar.findLastIndex(Boolean) + 1) / 512) * 512)],
  ["has a damaged header", (tar) => tar.fill(65, 1024, 1030)],
  ["is no tar", () => Buffer.from("<html>".repeat(200))],
])("refuses an archive that %s", async (_, damage) => {
  const archive = gzipSync(damage(gunzipSync(packed())), { level: 1 });
  await expect(filesOf(archive)).rejects.toMatchObject({ code: "bad_response" });
});

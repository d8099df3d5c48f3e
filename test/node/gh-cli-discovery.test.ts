import { expect, test } from "vitest";
import { findGh } from "../../src/node/gh-cli-discovery.js";

const WINDOWS_DEFAULT = "C:\\Program Files\\GitHub CLI\\gh.exe";

test.each([
  ["darwin", { PATH: "/bin" }, ["/usr/local/bin/gh", "/opt/homebrew/bin/gh"], "/opt/homebrew/bin/gh"],
  ["linux", { PATH: "/bin:/own" }, ["/usr/bin/gh", "/own/gh"], "/own/gh"],
  ["linux", { PATH: ":.:bin" }, ["gh", "bin/gh"], undefined],
  [
    "win32",
    { Path: 'C:\\Windows;"D:\\My Tools"' },
    [WINDOWS_DEFAULT, "D:\\My Tools\\gh.exe"],
    "D:\\My Tools\\gh.exe",
  ],
  ["win32", {}, [WINDOWS_DEFAULT], WINDOWS_DEFAULT],
])("on %s with %j, of %j finds %s", async (platform, env, installed, expected) => {
  expect(await findGh({ platform, env, isProgram: async (path) => installed.includes(path) })).toBe(expected);
});

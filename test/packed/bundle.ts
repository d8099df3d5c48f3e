import { build } from "esbuild";

/** Bundles a module as Wrangler does. Any import of a Node built-in fails it, even one that waits for first use. */
export async function bundle(file: string) {
  const { outputFiles, metafile } = await build({
    entryPoints: [file],
    bundle: true,
    format: "esm",
    platform: "browser",
    conditions: ["workerd", "worker"],
    metafile: true,
    write: false,
    logLevel: "silent",
  });
  return { code: outputFiles[0].text, inputs: Object.keys(metafile.inputs) };
}

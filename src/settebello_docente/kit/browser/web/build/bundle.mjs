// Bundles the page's scripts into the folder given. The current folder holds node_modules.
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const outdir = process.argv[2];
const { build } = createRequire(join(process.cwd(), "package.json"))("esbuild");
const source = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const { metafile } = await build({
  entryPoints: { main: source("main.ts"), worker: source("worker/main.ts") },
  nodePaths: [join(process.cwd(), "node_modules")],
  external: ["node:*", "ws"],
  target: ["chrome112", "firefox114", "safari16.4"],
  format: "esm",
  bundle: true,
  minify: true,
  metafile: true,
  outdir,
});
const packages = Object.keys(metafile.inputs).flatMap(
  (path) => path.match(/.*node_modules\/((?:@[^/]+\/)?[^/]+)/)?.[1] ?? [],
);
writeFileSync(join(outdir, "packages.json"), JSON.stringify([...new Set(packages)].sort()));

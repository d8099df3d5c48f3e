import { jobLog, timesOf } from "../support/job-log.js";

const noise = (count, from) =>
  Array.from({ length: count }, (_, index) => `Compiled module ${from + index} in ${(index * 7) % 90} ms`);

/** Makes `main` fail to compile, with the cause in the middle of a long log. */
export function redBuild(repo) {
  repo.commit("main", {
    "src/sum.ts": "export function sum(a: number, b: number) {\n  const total = a + b;\n  return totl;\n}\n",
  });
  const cause = "src/sum.ts(3,10): error TS2552: Cannot find name 'totl'. Did you mean 'total'?";
  const log = jobLog({
    run: "npm run build",
    output: [...noise(1500, 0), cause, ...noise(1500, 1500)],
    exit: 2,
  });
  const jobs = [
    { name: "lint" },
    { name: "build", steps: [{ name: "Build", conclusion: "failure", ...timesOf(0) }], log },
  ];
  return repo.addRun({ workflow: "ci.yml", branch: "main", jobs });
}

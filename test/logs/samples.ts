/** How tools report a failure, shortened, and what an excerpt must keep of each. */
export const SAMPLES: Record<string, { output: string; facts: string[] }> = {
  rustc: {
    output: `warning: unused variable: \`error\`
 --> src/lib.rs:2:9
error[E0308]: mismatched types
  --> src/lib.rs:31:22
   |
31 | pub fn total()->u32{ "many" }
   |                 ---  ^^^^^^ expected \`u32\`, found \`&str\`
error: could not compile \`cart\` (lib) due to 1 previous error`,
    facts: ["E0308", "lib.rs:31", "expected `u32`"],
  },
  "cargo test": {
    output: `test total ... FAILED
failures:
---- total stdout ----
thread 'total' panicked at src/lib.rs:602:26:
assertion \`left == right\` failed: cart total
  left: 4
 right: 5
test result: FAILED. 600 passed; 1 failed; 0 ignored`,
    facts: ["lib.rs:602", "left: 4", "right: 5"],
  },
  linker: {
    output: `/usr/bin/ld: m.c.o: in function \`main':
m.c:(.text+0xa): undefined reference to \`price'
collect2: error: ld returned 1 exit status
gmake: *** [Makefile:91: all] Error 2`,
    facts: ["`main'", "`price'"],
  },
  javac: {
    output:
      "A.java:1: error: cannot find symbol\nint f(){ return totl; }\n                ^\n  symbol:   variable totl\n1 error",
    facts: ["A.java:1", "variable totl"],
  },
  unittest: {
    output: `======================================================================
ERROR: test_key (test_a.T.test_key)
----------------------------------------------------------------------
Traceback (most recent call last):
${'  File "/usr/lib/python3.11/unittest/case.py", line 57, in run\n    yield\n'.repeat(60)}  File "/app/test_a.py", line 4, in test_key
    {}["sku"]
KeyError: 'sku'`,
    facts: ["ERROR: test_key", "line 4", "KeyError: 'sku'"],
  },
  "python syntax": {
    output: '  File "cart.py", line 1\n    def f(:\n          ^\nSyntaxError: invalid syntax',
    facts: ['"cart.py", line 1', "SyntaxError"],
  },
  jest: {
    output: `  ● cart › adds up

    expect(received).toBe(expected)

    Expected: 5
    Received: 4

    > 2 | expect(total()).toBe(5);
        |                 ^

      at Object.toBe (a.test.js:2:17)`,
    facts: ["adds up", "Received: 4", "a.test.js:2"],
  },
  mocha: {
    output:
      "  1 failing\n\n  1) cart\n       adds up:\n\n      AssertionError: Expected values to be strictly equal:\n\n4 !== 5",
    facts: ["adds up", "4 !== 5"],
  },
  minitest: {
    output: "  1) Failure:\nsuite#test_total [t.rb:4]:\nExpected: 5\n  Actual: 4",
    facts: ["test_total", "Actual: 4"],
  },
  "go test": {
    output: `=== RUN   TestAll/total\n    a_test.go:3: Total() = 4, want 5\n${"=== RUN   TestAll/other\n    a_test.go:9: step\n".repeat(50)}--- FAIL: TestAll (0.00s)`,
    facts: ["Total() = 4", "FAIL: TestAll"],
  },
  eslint: {
    output: `/app/cart.js\n${"  1:7  warning  'a' is never used  no-unused-vars\n".repeat(9)}  5:1  error    'totl' is not defined  no-undef`,
    facts: ["/app/cart.js", "totl"],
  },
  ruff: {
    output: "F401 [*] `os` imported but unused\n --> cart.py:1:8\n  |\n1 | import os\n  |        ^^",
    facts: ["F401", "cart.py:1"],
  },
  prettier: {
    output: "[warn] cart.js\n[warn] Code style issues found in the above file.",
    facts: ["cart.js"],
  },
  docker: {
    output: `#8 0.051 Lockfile not found.
#8 ERROR: process "/bin/sh -c ./install" did not complete successfully: exit code: 1
ERROR: failed to solve: process "/bin/sh -c ./install" did not complete successfully: exit code: 1`,
    facts: ["Lockfile not found", "./install"],
  },
  npm: {
    output: "npm error code EUSAGE\nnpm error\nnpm error Missing: left@1.0.0 from lock file",
    facts: ["EUSAGE", "left@1.0.0"],
  },
  scalatest: {
    output: "[info] - adds up *** FAILED ***\n[info]   4 was not 5 (Cart.scala:9)",
    facts: ["adds up", "4 was not 5"],
  },
  phpunit: {
    output:
      "1) CartTest::testSum\nFailed asserting that they match.\n--- Expected\n+++ Actual\n@@ @@\n-'5'\n+'4'",
    facts: ["testSum", "-'5'", "+'4'"],
  },
  powershell: {
    output:
      "Get-Item: pack.ps1:3\nLine |\n   3 |  Get-Item $setup\n     |  ~~~~~~~~\n     | There is nothing at setup.exe",
    facts: ["pack.ps1:3", "setup.exe"],
  },
  shell: { output: "t.sh: line 3: deploy_tool: command not found", facts: ["deploy_tool"] },
  segfault: { output: "t.sh: line 2: 29572 Segmentation fault      ./app", facts: ["Segmentation"] },
  killed: { output: "t.sh: line 9:  9696 Killed                  ./build", facts: ["Killed"] },
};

// Runs the functions that `support.node.Script` sends, each a line of JSON with its arguments.

import { readSync, writeSync } from "node:fs";
import * as browser from "./browser.js";

const chunk = Buffer.alloc(1 << 16);

/** Nothing follows a line before it is answered, so each ends with a read. */
function receive() {
  const parts = [];
  while (parts.at(-1)?.at(-1) !== "\n".charCodeAt(0)) {
    const size = readSync(0, chunk);
    if (!size) process.exit();
    parts.push(Buffer.from(chunk.subarray(0, size)));
  }
  return JSON.parse(Buffer.concat(parts));
}

const send = (message) => writeSync(1, `${JSON.stringify(message)}\n`);

/** Call a method of the test's `Script`. */
function python(...call) {
  send({ call });
  return receive();
}

for (;;) {
  const [source, args] = receive();
  const run = new Function("{ load, speak, storage }", "python", `return ${source}`);
  const result = await run(browser, python)(...args);
  await browser.settled();
  send({ result: result ?? null });
}

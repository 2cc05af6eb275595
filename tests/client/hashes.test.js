import assert from "node:assert/strict";
import { createHash, createHmac } from "node:crypto";
import { test } from "node:test";
import { load } from "./support/browser.js";

const { hmac, sha256, toHex } = await load("proof/hashes.js");

test("the hashes are the standard ones, around every block's end", () => {
  for (const size of [0, 1, 32, 55, 56, 63, 64, 65, 119, 120, 300]) {
    const bytes = Uint8Array.from({ length: size }, (_, n) => n * 7);
    const text = "ş".repeat(size);
    assert.equal(toHex(sha256(bytes)), createHash("sha256").update(bytes).digest("hex"));
    assert.equal(toHex(hmac(bytes, text)), createHmac("sha256", bytes).update(text).digest("hex"));
  }
});

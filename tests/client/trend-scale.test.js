import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./support/browser.js";

const { worstShown } = await load("model/trend-scale.js");

const scaleOf = (...points) =>
  worstShown(points.map(([pr, margin, decisions]) => ({ pr, margin, decisions })));

test("a few decisions set the scale neither by their PR nor by their interval", () => {
  assert.equal(scaleOf([9, 3, 100], [150, 140, 4]), 15);
  assert.equal(scaleOf([9, 3, 100], [7, 3, 100], [14, 27, 6]), 15);
});

test("a real change, and a point that is only a little worse, stay on the scale", () => {
  assert.equal(scaleOf([31, 6, 100], [28, 6, 100], ...Array(5).fill([5, 2, 100])), 35);
  assert.equal(scaleOf([9, 3, 100], [17, 9, 20]), 20);
  assert.equal(scaleOf([0, 0, 5], [0, 0, 3]), 5);
});

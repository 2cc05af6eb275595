// A value with what it was before each change.

/** @template {object} T */
export class Undoable {
  /** @param {T} now @param {T[]} earlier the oldest first */
  constructor(now, earlier = []) {
    this.now = now;
    this.earlier = earlier;
  }

  /** A change that changes nothing leaves nothing to undo. @param {Partial<T>} changes */
  change(changes) {
    const next = { ...this.now, ...changes };
    if (JSON.stringify(next) !== JSON.stringify(this.now)) this.earlier.push(this.now);
    this.now = next;
  }

  /** Says whether there was a change to undo. */
  undo() {
    const before = this.earlier.pop();
    if (before) this.now = before;
    return !!before;
  }
}

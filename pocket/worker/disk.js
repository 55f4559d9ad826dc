/** The SQLite file in Python's memory, which notes each block that is written until it is saved. */

import { BLOCK_BYTES } from "./storage.js";

export const DATABASE = "/games/scorekeeper.sqlite3";

export class Disk {
  /** @type {Set<number>} */
  #unsaved = new Set();
  writes = 0;

  /**
   * @param {any} files Emscripten's file system.
   * @param {import("./storage.js").Storage} storage
   * @param {{version: number, bytes: Uint8Array}} saved
   */
  constructor(files, storage, { version, bytes }) {
    this.files = files;
    this.storage = storage;
    this.version = version;
    files.mkdir("/games");
    files.writeFile(DATABASE, bytes, { canOwn: true });
    // Emscripten's own IDBFS would store the whole file at each save.
    const { node } = files.lookupPath(DATABASE);
    const { write } = node.stream_ops;
    /** @type {(...call: [unknown, unknown, number, number, number]) => number} */
    const noting = (stream, buffer, offset, length, position) => {
      // From the old end, if this starts past it, so that no block is ever missing.
      const first = Math.floor(Math.min(position, node.usedBytes) / BLOCK_BYTES);
      for (let n = first; n * BLOCK_BYTES < position + length; n += 1) this.#unsaved.add(n);
      this.writes += 1;
      return write(stream, buffer, offset, length, position);
    };
    node.stream_ops = { ...node.stream_ops, write: noting };
  }

  get unsavedBytes() {
    return this.#unsaved.size * BLOCK_BYTES;
  }

  /** Between SQLite's transactions, when the file is whole. */
  async save() {
    if (!this.#unsaved.size) return;
    const { size } = this.files.stat(DATABASE);
    const file = this.files.open(DATABASE, "r");
    const changed = new Map();
    for (const number of this.#unsaved) {
      const start = number * BLOCK_BYTES;
      if (start >= size) continue;
      const block = new Uint8Array(Math.min(BLOCK_BYTES, size - start));
      this.files.read(file, block, 0, block.length, start);
      changed.set(number, block);
    }
    this.files.close(file);
    await this.storage.save(this.version, size, changed);
    this.version += 1;
    this.#unsaved.clear();
  }
}

/**
 * The phone's IndexedDB. It holds the SQLite file in blocks, so that a tap writes only the few that
 * it changed. The first page reads it too, to hand over the games where Python cannot start.
 *
 * - `blocks`: by number from 0.
 * - `facts`: the file's `size`, and its `version`, which counts the saves.
 * - `ready`: what was worked out from that version. Every save empties it.
 */

export const BLOCK_BYTES = 16_384;

const STORES = ["blocks", "facts", "ready"];

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
export const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Another worker has saved since this one read the games. */
export class Overtaken extends Error {}

export class Storage {
  /** @type {IDBDatabase | undefined} */
  #connection;

  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }

  /**
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(stores: Record<string, IDBObjectStore>) => Promise<T>} work
   * @param {IDBTransactionDurability} durability
   */
  async #transact(mode, work, durability = "default") {
    try {
      this.#connection ??= await this.#connect();
      const transaction = this.#connection.transaction(STORES, mode, { durability });
      const committed = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error);
      });
      const stores = Object.fromEntries(
        STORES.map((name) => [name, transaction.objectStore(name)]),
      );
      const worked = work(stores).catch((fault) => {
        // Otherwise the writes that were made before the fault would be committed.
        if (!transaction.error) transaction.abort();
        throw fault;
      });
      return (await Promise.all([worked, committed]))[0];
    } catch (fault) {
      this.#disconnect();
      throw fault;
    }
  }

  async #connect() {
    const opening = indexedDB.open(this.name, 1);
    opening.onupgradeneeded = () => {
      for (const name of STORES) opening.result.createObjectStore(name);
    };
    const connection = await outcome(opening);
    connection.onclose = connection.onversionchange = () => this.#disconnect();
    return connection;
  }

  #disconnect() {
    this.#connection?.close();
    this.#connection = undefined;
  }

  /** The SQLite file as it was last saved. It is empty before the first save. */
  load() {
    return this.#transact("readonly", async ({ blocks, facts }) => {
      const asked = [facts.get("version"), facts.get("size"), blocks.getAll()];
      const [version = 0, size = 0, found] = await Promise.all(asked.map(outcome));
      const bytes = new Uint8Array(size);
      for (const [number, block] of found.entries()) bytes.set(block, number * BLOCK_BYTES);
      return { version: Number(version), bytes };
    });
  }

  /**
   * All or nothing, and on the disk before this resolves.
   * @param {number} version What this builds on. It fails if another worker has saved since.
   * @param {number} size
   * @param {Map<number, Uint8Array>} changed
   */
  save(version, size, changed) {
    return this.#transact(
      "readwrite",
      async ({ blocks, facts, ready }) => {
        await expectVersion(facts, version);
        for (const [number, block] of changed) blocks.put(block, number);
        blocks.delete(IDBKeyRange.lowerBound(Math.ceil(size / BLOCK_BYTES)));
        facts.put(size, "size");
        facts.put(version + 1, "version");
        ready.clear();
      },
      "strict",
    );
  }

  /**
   * Fails unless there is room for this much.
   * @param {number} bytes
   */
  async tryRoom(bytes) {
    // Browsers compress what they store.
    const noise = Uint8Array.from({ length: bytes }, () => Math.random() * 256);
    await this.#transact("readwrite", async ({ facts }) => facts.put(noise, "trial"));
    await this.#transact("readwrite", async ({ facts }) => facts.delete("trial"));
  }

  /** @type {(version: number, values: Map<string, unknown>) => Promise<void>} */
  keepReady(version, values) {
    return this.#transact("readwrite", async ({ facts, ready }) => {
      await expectVersion(facts, version);
      for (const [key, value] of values) ready.put(value, key);
    });
  }

  /** @param {string} key */
  ready(key) {
    return this.#transact("readonly", ({ ready }) => outcome(ready.get(key)));
  }
}

/** @type {(facts: IDBObjectStore, version: number) => Promise<void>} */
async function expectVersion(facts, version) {
  if (((await outcome(facts.get("version"))) ?? 0) !== version)
    throw new Overtaken("The games have changed in storage");
}

// The device's storage: texts and bytes under keys, in IndexedDB. Pages and their workers share it.

const DATABASE = "tavla-device";
const VERSION = 1;
const STORE = "entries";

const channel = new BroadcastChannel(DATABASE);

/** @type {Promise<IDBDatabase> | undefined} */
let connection;

/** @returns {Promise<IDBDatabase>} */
const open = () =>
  new Promise((resolve, reject) => {
    const opening = indexedDB.open(DATABASE, VERSION);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const database = opening.result;
      database.onversionchange = () => database.close(); // or a later release would wait for good
      resolve(database);
    };
  });

/**
 * Resolves once the transaction is on the disk.
 * @template T @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => () => T} work gives the function that reads its result
 * @returns {Promise<T>}
 */
async function transact(mode, work) {
  connection ??= open();
  const transaction = (await connection).transaction(STORE, mode, { durability: "strict" });
  return new Promise((resolve, reject) => {
    const result = work(transaction.objectStore(STORE));
    transaction.oncomplete = () => resolve(result());
    transaction.onabort = () => reject(transaction.error);
  });
}

/** @type {Record<string, string>} */
const FAILURES = { QuotaExceededError: "device_full", VersionError: "device_newer" };

/**
 * Safari drops the connection of a page in the background, so a failure gets one more try on a new one.
 * @template T @param {() => Promise<T>} work @returns {Promise<Outcome<T>>}
 */
async function outcomeOf(work, mayRetry = true) {
  try {
    return { value: await work(), failure: "", reason: "" };
  } catch (error) {
    const failure = FAILURES[/** @type {Error | null} */ (error)?.name ?? ""];
    connection?.then((database) => database.close()).catch(() => {});
    connection = undefined;
    if (mayRetry && !failure) return outcomeOf(work, false);
    return { value: null, failure: failure ?? "device_store", reason: `${error}` };
  }
}

/** @param {string} prefix */
const keysFrom = (prefix) => IDBKeyRange.bound(prefix, `${prefix}\uffff`);

/** Whether any key has this beginning. @param {string} prefix */
export const has = (prefix) =>
  outcomeOf(() =>
    transact("readonly", (store) => {
      const first = store.getKey(keysFrom(prefix));
      return () => first.result !== undefined;
    }),
  );

/** @type {Bridge["read"]} */
export const read = (prefix) =>
  outcomeOf(() =>
    transact("readonly", (store) => {
      const range = keysFrom(prefix);
      const [keys, values] = [store.getAllKeys(range), store.getAll(range)];
      return () => keys.result.map((key, index) => [`${key}`, values.result[index]]);
    }),
  );

/** @type {Bridge["write"]} */
export async function write(changes, expected) {
  const outcome = await outcomeOf(() =>
    transact("readwrite", (store) => {
      const readings = expected.map(([key]) => store.get(key));
      const holds = () => readings.every(({ result }, index) => result === expected[index][1]);
      // Requests are answered in order. A failure in this handler undoes the whole transaction.
      store.count("").onsuccess = () => {
        for (const [key, value] of holds() ? changes : [])
          if (value === undefined) store.delete(key);
          else store.put(value, key);
      };
      return holds;
    }),
  );
  if (outcome.value) channel.postMessage(changes.map(([key]) => key));
  return outcome;
}

/**
 * Hear the keys that any other page or worker has changed.
 * @param {(keys: string[]) => void} listener @param {AbortSignal} [signal]
 */
export const onStored = (listener, signal) =>
  channel.addEventListener("message", ({ data }) => listener(data), { signal });

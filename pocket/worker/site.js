/** Where this worker is. Other sites may share its origin, so all that it stores has its path. */

export const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

export const site = worker.registration.scope;

export const storageName = `scorekeeper:${new URL(site).pathname}`;

/**
 * The address of the game that a page belongs to, if any.
 * @param {string} url
 */
export const inGame = (url) => url.slice(site.length).match(/^g\/([\w-]+)\//)?.[1];

/** A puzzle of the library. Its solution stays on the server. */

import { browserStorage } from "./storage.js";

/** @typedef {import("./backend.js").Progress} Progress */

const SAVE_DELAY_MS = 400;
const RETRY_DELAY_MS = 5000;
// Browsers refuse a larger request that is to outlive its page.
const KEEPALIVE_BYTES = 60_000;
const PASSING_FAILURES = ["unavailable", "resource_exhausted", "deadline_exceeded", "unknown"];

/**
 * Sends the newest progress, one request at a time so that an older one never lands last.
 * @param {(progress: Progress) => Promise<unknown>} send
 * @param {import("./backend.js").Surroundings} surroundings
 */
function spacedSaves(send, { signal, onSaved }) {
  /** @type {Progress | undefined} */
  let waiting;
  let timer = 0;
  let sending = Promise.resolve();

  async function sendWaiting() {
    const progress = waiting;
    waiting = undefined;
    if (!progress) return;
    try {
      await send(progress);
      onSaved();
    } catch (/** @type {any} */ error) {
      waiting ??= progress;
      onSaved(error);
      if (PASSING_FAILURES.includes(error.code) && !signal.aborted) schedule(RETRY_DELAY_MS);
    }
  }
  function flush() {
    clearTimeout(timer);
    timer = 0;
    sending = sending.then(sendWaiting);
    return sending;
  }
  /** @param {number} delay */
  function schedule(delay) {
    timer ||= setTimeout(flush, delay);
  }
  // A page that is going away cannot wait for its turn.
  addEventListener("pagehide", sendWaiting, { signal });
  document.addEventListener("visibilitychange", flush, { signal });
  signal.addEventListener("abort", flush);
  return {
    flush,
    /** @param {Progress} progress */
    save(progress) {
      waiting = structuredClone(progress);
      schedule(SAVE_DELAY_MS);
    },
  };
}

/**
 * @param {import("./connect.js").Connection} connection
 * @param {{puzzle?: string, series?: string, player?: string}} wanted
 * @param {import("./backend.js").Surroundings} surroundings
 * @returns {Promise<import("./backend.js").Opened>}
 */
export async function openFromLibrary(connection, wanted, surroundings) {
  const { signal, language, onSaved } = surroundings;
  /** @type {import("#schema/library").PlayerViewJson} */
  const view = await connection.call("LibraryService/GetPlayerView", wanted, { signal });
  const seat = { puzzle: view.name, player: view.player };
  /** @type {(method: string, request: object, options?: RequestInit) => Promise<any>} */
  const call = (method, request, options) =>
    connection.call(`LibraryService/${method}`, { ...seat, ...request }, options);

  /** @type {import("./backend.js").Backend} */
  const backend = {
    canCheck: Boolean(view.canCheck),
    canReveal: Boolean(view.canReveal),
    hasNinas: Boolean(view.hasNinas),
    check: (request) => call("CheckAnswer", { ...request, language }),
    reveal: (request) => call("RevealAnswer", request),
    ...browserStorage(`${connection.server}/${view.name}`, {}, onSaved),
  };
  if (view.player) {
    const saves = spacedSaves((progress) => {
      const keepalive = new Blob([JSON.stringify(progress)]).size < KEEPALIVE_BYTES;
      return call("SaveProgress", { progress }, { keepalive });
    }, surroundings);
    backend.load = async () => (await call("GetProgress", {})).progress ?? {};
    backend.save = saves.save;
    backend.submit = async (progress) => {
      await saves.flush();
      return call("SubmitAnswer", { progress });
    };
  }
  return { puzzle: view.puzzle ?? {}, kind: view.kind ?? "", backend };
}

/** Calls to a Gridwork gateway, as JSON by the Connect protocol. */

const FRAME_HEAD = 5;
const END_OF_STREAM = 2;

export class GridworkError extends Error {
  /**
   * @param {string} message
   * @param {string} code Connect's name for it: `not_found`.
   * @param {string} [reason] The server's stable name for the cause: `TOKEN_EXPIRED`.
   */
  constructor(message, code, reason = "") {
    super(message);
    this.code = code;
    this.reason = reason;
  }
}

export class Connection {
  /**
   * @param {string} server The gateway's address.
   * @param {string} [token] A player's token. A key belongs only on a page that nobody else sees.
   */
  constructor(server, token = "") {
    this.server = server.replace(/\/$/, "");
    this.token = token;
  }

  /**
   * @param {string} method `LibraryService/GetPlayerView`
   * @param {object} request
   * @param {RequestInit} [options]
   * @returns {Promise<any>}
   */
  async call(method, request, options) {
    return (await this.#post(method, "application/json", JSON.stringify(request), options)).json();
  }

  /**
   * @param {string} method
   * @param {object} request
   * @param {RequestInit} [options]
   * @returns {AsyncGenerator<any>}
   */
  async *stream(method, request, options) {
    const json = new TextEncoder().encode(JSON.stringify(request));
    const head = new DataView(new ArrayBuffer(FRAME_HEAD));
    head.setUint32(1, json.length);
    const body = new Blob([head, json]);
    const response = await this.#post(method, "application/connect+json", body, options);
    const reader = /** @type {ReadableStream<Uint8Array>} */ (response.body).getReader();
    let pending = new Uint8Array();
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      const joined = new Uint8Array(pending.length + read.value.length);
      joined.set(pending);
      joined.set(read.value, pending.length);
      pending = joined;
      while (pending.length >= FRAME_HEAD) {
        const end = FRAME_HEAD + new DataView(pending.buffer).getUint32(1);
        if (pending.length < end) break;
        const message = JSON.parse(new TextDecoder().decode(pending.subarray(FRAME_HEAD, end)));
        if (pending[0] & END_OF_STREAM) {
          if (message.error) throw new GridworkError(message.error.message, message.error.code);
          return;
        }
        pending = pending.slice(end);
        yield message;
      }
    }
    throw new GridworkError("The connection to the server was lost.", "unavailable");
  }

  /**
   * @param {string} method
   * @param {string} type
   * @param {BodyInit} body
   * @param {RequestInit} [options]
   */
  async #post(method, type, body, options) {
    const headers = new Headers({ "content-type": type });
    if (this.token) headers.set("authorization", `Bearer ${this.token}`);
    const url = `${this.server}/gridwork.v1.${method}`;
    const response = await fetch(url, { method: "POST", headers, body, ...options }).catch(
      (cause) => {
        if (options?.signal?.aborted) throw cause;
        throw new GridworkError("The server cannot be reached.", "unavailable");
      },
    );
    if (response.ok) return response;
    const failure = await response.json().catch(() => ({}));
    throw new GridworkError(
      failure.message ?? `The server answered with status ${response.status}.`,
      failure.code ?? "unknown",
      response.headers.get("gridwork-reason") ?? "",
    );
  }
}

/** @param {Uint8Array} bytes */
export function toBase64(bytes) {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** @param {string} text */
export function fromBase64(text) {
  return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
}

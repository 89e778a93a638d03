/**
 * Loads the files of `static/` that a page needs after it has started: scripts, stylesheets and
 * catalogues. A file that fails is tried again. start.js does the same for a page's first files.
 */

const STATIC = new URL("../../", import.meta.url);
const RETRY_AFTER_MS = [300, 1000, 3000];

/** @type {Map<string, Promise<any>>} */
const files = new Map();
let retries = 0;

/**
 * @typedef {(url: string, attempt: number) => Promise<unknown>} Load Makes one attempt.
 * @typedef {(error: unknown) => boolean} IsTemporary Whether another attempt could end differently.
 */

/** @param {string} url @param {Load} load @param {IsTemporary} isTemporary */
async function withRetries(url, load, isTemporary) {
  for (let attempt = 0; ; attempt++) {
    try {
      return await load(url, attempt);
    } catch (cause) {
      if (attempt === RETRY_AFTER_MS.length || !isTemporary(cause)) {
        console.error(`${url} failed to load:`, cause);
        throw Object.assign(new Error(`${url} failed to load`, { cause }), { code: "load_failed" });
      }
      await new Promise((done) => setTimeout(done, RETRY_AFTER_MS[attempt]));
    }
  }
}

/**
 * Loads a file once, however often it is asked for. If every attempt fails, the promise rejects
 * with an error that is also a `Problem`, for the page to show, and the next call starts again.
 * @param {string | URL} path Relative to `static/`.
 * @param {Load} load
 * @param {IsTemporary} [isTemporary]
 * @returns {Promise<any>}
 */
export function loadFile(path, load, isTemporary = () => true) {
  const { href } = new URL(path, STATIC);
  const loading = files.get(href) ?? withRetries(href, load, isTemporary);
  files.set(href, loading);
  loading.catch(() => files.delete(href));
  return loading;
}

/** @param {string} path */
export function loadScript(path) {
  /** A browser remembers that a module failed, so a retry needs a new address. @type {Load} */
  function load(url, attempt) {
    const fresh = attempt ? `${url}?retry=${++retries}` : url;
    return import(fresh);
  }
  // A failed download is a TypeError. Any other error is a bug in the script.
  return loadFile(path, load, (error) => error instanceof TypeError);
}

/** @param {string | URL} path */
export const loadJson = (path) =>
  loadFile(path, async (url) => {
    const answer = await fetch(url);
    if (!answer.ok) throw new Error(`HTTP ${answer.status}`);
    return answer.json();
  });

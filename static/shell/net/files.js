/**
 * Loads the files of `static/` that a page needs after it has started: scripts, stylesheets and
 * catalogues. A file that fails is tried again. start.js does the same for a page's first files.
 */

const STATIC = new URL("../../", import.meta.url);
const RETRY_AFTER_MS = [300, 1000, 3000];

/** @type {Map<string, Promise<any>>} */
const files = new Map();
let retries = 0;

/** @param {string} url @param {(url: string) => Promise<unknown>} load */
async function withRetries(url, load) {
  for (let attempt = 0; ; attempt++) {
    try {
      // A browser remembers that a module failed. With a new fragment it asks for the file again.
      return await load(attempt ? `${url}#${++retries}` : url);
    } catch (cause) {
      if (attempt === RETRY_AFTER_MS.length) {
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
 * @param {(url: string) => Promise<unknown>} load Makes one attempt.
 * @returns {Promise<any>}
 */
export function loadFile(path, load) {
  const { href } = new URL(path, STATIC);
  const loading = files.get(href) ?? withRetries(href, load);
  files.set(href, loading);
  loading.catch(() => files.delete(href));
  return loading;
}

/** @param {string} path */
export const loadScript = (path) => loadFile(path, (url) => import(url));

/** @param {string | URL} path */
export const loadJson = (path) =>
  loadFile(path, async (url) => {
    const answer = await fetch(url);
    if (!answer.ok) throw new Error(`HTTP ${answer.status}`);
    return answer.json();
  });

/**
 * Keeps the screen on until `signal` aborts. Browsers offer that only over https or on localhost.
 * They take the lock back from a hidden page, and Safari grants it only after a tap.
 * @param {AbortSignal} signal
 */
export function keepAwake(signal) {
  /** @type {WakeLockSentinel | undefined} */
  let lock;
  let asking = false;

  async function ask() {
    if (asking || document.hidden || lock?.released === false) return;
    asking = true;
    lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
    asking = false;
    if (signal.aborted) lock?.release();
  }

  document.addEventListener("visibilitychange", ask, { signal });
  addEventListener("click", ask, { signal, capture: true });
  signal.addEventListener("abort", () => lock?.release());
  ask();
}

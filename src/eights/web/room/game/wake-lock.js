// The screen stays on during a game, where the browser allows it. Plain HTTP does not.

/** @param {AbortSignal} signal Lets the screen sleep again. */
export function keepScreenAwake(signal) {
  /** @type {WakeLockSentinel | null | undefined} */
  let lock;
  let isAsking = false;
  // The browser ends the lock whenever the page is hidden, and refuses one to save the battery.
  const acquire = async () => {
    if (document.hidden || isAsking || (lock && !lock.released)) return;
    isAsking = true;
    lock = await navigator.wakeLock?.request("screen").catch(() => null);
    isAsking = false;
    if (signal.aborted) lock?.release();
  };
  document.addEventListener("visibilitychange", acquire, { signal });
  // WebKit grants the first one only in answer to a tap.
  document.addEventListener("click", acquire, { signal, capture: true });
  signal.addEventListener("abort", () => lock?.release());
  acquire();
}

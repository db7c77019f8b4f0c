// The screen stays on during a game, where the browser allows it. Plain HTTP does not.

/** @param {AbortSignal} signal Lets the screen sleep again. */
export function keepScreenAwake(signal) {
  /** @type {WakeLockSentinel | null | undefined} */
  let lock;
  // The browser ends the lock whenever the page is hidden, and refuses one to save the battery.
  const acquire = async () => {
    if (document.hidden) return;
    lock = await navigator.wakeLock?.request("screen").catch(() => null);
    if (signal.aborted) lock?.release();
  };
  document.addEventListener("visibilitychange", acquire, { signal });
  signal.addEventListener("abort", () => lock?.release());
  acquire();
}

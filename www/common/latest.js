/**
 * Wraps `task` so that it never overlaps itself. However many calls come in while it runs, it runs once more after.
 * @param {() => Promise<void>} task
 * @returns {() => Promise<void>}
 */
export function latestOnly(task) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await task();
      }
    } finally {
      running = false;
    }
  };
}

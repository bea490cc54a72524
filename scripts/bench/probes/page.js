// Runs in the replay page before its own script. Times are in milliseconds.

const nextFrame = () => new Promise((resolve) => requestAnimationFrame(() => resolve(performance.now())));

/** The longest gap between frames covers long tasks, layout and painting alike. */
async function watchFrames(isDone) {
  const start = performance.now();
  let [last, longestFrame] = [start, 0];
  while (!isDone(last - start)) {
    const now = await nextFrame();
    longestFrame = Math.max(longestFrame, now - last);
    last = now;
  }
  return { longestFrame, elapsed: last - start };
}

globalThis.bench = {
  firstPaint: () =>
    new Promise((resolve) => {
      new PerformanceObserver((list) => {
        const [paint] = list.getEntriesByName('first-contentful-paint');
        if (paint) resolve(paint.startTime);
      }).observe({ type: 'paint', buffered: true });
    }),

  async pressPlay() {
    const button = document.getElementById('play');
    button.click();
    if (button.ariaLabel !== 'Pause') throw new Error('The Play button did nothing.');
    // The second frame begins when the first is drawn.
    await nextFrame();
    await nextFrame();
  },

  watchFor: (duration) => watchFrames((elapsed) => elapsed >= duration),

  async search(word, patience) {
    const [input, counter] = [document.getElementById('search'), document.getElementById('match-count')];
    const total = () => /of (\d+)/.exec(counter.textContent)?.[1];
    input.value = word;
    input.dispatchEvent(new Event('input'));
    const counting = await watchFrames((elapsed) => total() || elapsed > patience);
    if (!total()) throw new Error(`The search ended at "${counter.textContent}".`);
    // The jump to the first match is drawn after the count is set.
    const jump = await this.watchFor(200);
    const longestFrame = Math.max(counting.longestFrame, jump.longestFrame);
    return { longestFrame, elapsed: counting.elapsed, matches: Number(total()) };
  },
};

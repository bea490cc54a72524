// Runs in the editor's page. Each action gives the seconds until the frame that shows its result.

(() => {
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

  function idle() {
    return new Promise((resolve) => {
      const look = () => 'busy' in document.body.dataset || resolve(watcher.disconnect());
      const watcher = new MutationObserver(look);
      watcher.observe(document.body, { attributes: true });
      look();
    });
  }

  async function timed(action) {
    const start = performance.now();
    action();
    // A turn that the change brings near is drawn a frame later.
    do await idle().then(frame);
    while ('busy' in document.body.dataset);
    const problem = document.querySelector('#toast .bad');
    if (problem) throw new Error(problem.textContent);
    return (performance.now() - start) / 1000;
  }

  const click = (selector) => timed(() => document.querySelector(selector).click());

  function search(value) {
    const field = Object.assign(document.getElementById('query'), { value });
    field.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter' }));
  }

  window.bench = {
    'leave out a turn': () => click('.turn:not(.left-out) > .of-turn > input'),
    undo: () => click('#undo'),
    'count a word': (word) => timed(() => search(word)),
    'mask it': () => click('#found-actions .primary'),
  };
})();

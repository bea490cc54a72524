// Evaluated in a replay page that has loaded. Gives the seconds from navigation to the first frame of playback.

(async () => {
  const button = document.getElementById('play');
  button.click();
  if (button.ariaLabel !== 'Pause') throw new Error('The Play button did nothing.');
  // The second frame begins when the first is drawn.
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  return performance.now() / 1000;
})();

// Shows the results that the page was saved with.

show(JSON.parse($("results").textContent));

// In a notebook, the frame takes the height of what it holds.
if (window.frameElement) {
  new ResizeObserver(() => {
    window.frameElement.style.height = `${document.body.offsetHeight + 2}px`;
  }).observe(document.body);
}

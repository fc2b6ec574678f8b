// The theme makes a table or a printout that scrolls a stop for Tab. This does so for a formula.
addEventListener("load", async () => {
  await window.MathJax?.startup?.promise;
  const sizes = new ResizeObserver((entries) => {
    for (const { target } of entries) target.tabIndex = target.scrollWidth > target.clientWidth ? 0 : -1;
  });
  document.querySelectorAll("mjx-container[display]").forEach((formula) => sizes.observe(formula));
});

// Reloads the page when the preview server has rebuilt the site.
(async () => {
  "use strict";
  const buildStamp = document.currentScript?.dataset.stamp;
  for (;;) {
    // Browsers limit the number of connections per host, so a hidden tab aborts its long poll.
    const controller = new AbortController();
    document.addEventListener("visibilitychange", () => controller.abort(), { once: true, signal: controller.signal });
    try {
      if (document.hidden) await new Promise((resolve) => (controller.signal.onabort = resolve));
      else if ((await (await fetch(`/.tablewright/wait?${buildStamp}`, { signal: controller.signal })).text()) !== buildStamp) return location.reload();
    } catch {
      await new Promise((resolve) => setTimeout(resolve, 500));
    }
    controller.abort();
  }
})();

// Runs before the page is drawn, so that a chosen theme never flashes. Pages read fine without it.
(() => {
"use strict";
const root = document.documentElement;
const top = new URL(root.dataset.top || ".", location.href);
root.classList.add("scripted");

function onAction(name, act) {
  document.addEventListener("click", (event) => {
    if (event.target.closest(`[data-action="${name}"]`)) act();
  });
}

{% include "site/scripts/words.js" %}

{% include "site/scripts/theme.js" %}

{% include "site/scripts/direction.js" %}

{% include "site/scripts/finder.js" %}

{% include "site/scripts/search.js" %}

{% include "site/scripts/landing.js" %}

{% include "site/scripts/offline.js" %}

})();

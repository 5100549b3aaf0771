{# One plain script, since modules do not load from file://. #}
(() => {
"use strict";
const LIMITS = {{ limits | tojson }};
{% for part in [
  "words", "amounts", "dice", "speech", "odds", "values", "pools", "functions", "evaluate", "walk", "crit",
  "elements", "memory", "choices", "fields", "form", "card", "outcome", "questions", "pile", "play", "resolver",
  "page", "pads", "home", "start",
] %}
{% include "site/resolver/" ~ part ~ ".js" %}


{% endfor %}
})();
